use milepost_model::{
    query::Dimension,
    report::{
        Member,
        causes::{Cause, CauseKind, Causes},
        lines::ValueKind::{Decimal, Integer, Text},
    },
};
use milepost_words::en::terms;

use super::rows::Body;
use crate::aggregate::Scope;

/// The segment of a cause that is about all lines.
const ALL_LINES: &str = "(all)";

pub fn body<'a>(scope: &Scope<'a>, causes: Causes) -> Body<'a> {
    let unit = super::scorecard::unit_suffix(scope.query.lag.unit);
    let times = ["added", "contribution", "overall"].map(|figure| format!("{figure}_{unit}"));
    let mut columns = ["from", "to", "segment", "kind", "since"].map(|name| (name, Text)).to_vec();
    columns.push(("lines", Integer));
    columns.extend(times.iter().map(|name| (name.as_str(), Decimal)));
    let (milestones, rows) = (&scope.data.milestones, Some(causes.found.len()));
    let body = Body::row_by_row(&columns, causes.found.into_iter(), |batch, cause| {
        let [from, to] = [cause.step.from, cause.step.to].map(|at| milestones[at].name.as_str());
        let kind = match cause.kind {
            CauseKind::Rate => "rate",
            CauseKind::Mix => "mix",
            CauseKind::Standing => "standing",
        };
        let since = cause.since.map(|month| month.to_string()).unwrap_or_default();
        let numbers = [
            Some(cause.lines as i64),
            Some(cause.added.0),
            Some(cause.contribution.0),
            cause.since.map(|_| cause.overall.0),
        ];
        batch.push(&[from, to, &segment(&cause), kind, &since], &numbers);
    });
    Body { rows, ..body }
}

/// Dimensions go by their columns in the snapshot.
fn segment(cause: &Cause) -> String {
    let condition = |(dimension, member): &(Dimension, Member)| {
        let column = match dimension {
            Dimension::Product => "product_code",
            Dimension::Customer => "customer_number",
            other => terms::dimension(other),
        };
        format!("{column}={}", member.key)
    };
    let conditions: Vec<String> = cause.segment.iter().map(condition).collect();
    if conditions.is_empty() { ALL_LINES.into() } else { conditions.join("; ") }
}
