use milepost_model::report::lines::ValueKind::{Integer, Text};

use super::rows::Body;
use crate::{
    aggregate::Scope,
    report::paths::{self, Ranking},
};

/// Every path that some line took, most lines first.
pub fn body<'a>(scope: &Scope<'a>) -> Body<'a> {
    let columns = [
        ("path", Text),
        ("lines", Integer),
        ("cancelled", Integer),
        ("p50_days", Integer),
        ("p90_days", Integer),
        ("open", Integer),
    ];
    let data = scope.data;
    let Ranking { dimension, paths } = paths::ranking(scope, &mut |_, _| {}).unwrap_or_default();
    let count = paths.len();
    let body = Body::row_by_row(&columns, paths.into_iter(), move |batch, (code, tally)| {
        let days = tally.days();
        let numbers = [
            Some(tally.lines() as i64),
            Some(tally.cancelled as i64),
            days.map(|days| days.p50.into()),
            days.map(|days| days.p90.into()),
            Some(tally.open as i64),
        ];
        batch.push(&[data.key(dimension, code)], &numbers);
    });
    Body { rows: Some(count), ..body }
}
