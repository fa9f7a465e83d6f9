use milepost_model::{
    query::LagUnit,
    report::{
        lags::LagFigures,
        lines::ValueKind::{Decimal, Integer, Text},
    },
};
use milepost_store::packed::NONE;

use super::{Body, Rows, headings};
use crate::{
    block::PRODUCT,
    derive::keys,
    query::{counter::Counter, lags, scope::Scope},
};

/// Each pair of neighbours, first to last, and the query's own step; all products, then each.
pub(super) fn body<'a>(scope: &Scope<'a>) -> Body<'a> {
    let (data, unit) = (scope.data, scope.query.lag.unit);
    let suffix = match unit {
        LagUnit::Days => "days",
        LagUnit::WorkingDays => "working_days",
        LagUnit::Hours => "hours",
    };
    let names = ["mean", "p50", "p90", "p95", "max", "adjusted_p50", "adjusted_p90", "target"]
        .map(|figure| format!("{figure}_{suffix}"));
    let mut columns = vec![
        ("from", Text),
        ("to", Text),
        ("product_code", Text),
        ("lines", Integer),
        (&names[0], Decimal),
    ];
    columns.extend(names[1..].iter().map(|name| (name.as_str(), Integer)));
    columns.extend(
        ["lines_within_target", "lines_past_target", "lines_waiting", "lines_negative"]
            .map(|name| (name, Integer)),
    );
    let headings = headings(&columns);

    let mut steps = lags::neighbours(scope);
    for step in [lags::whole_process(scope), lags::chosen_step(scope)].into_iter().flatten() {
        steps.extend(Some(step).filter(|step| !steps.contains(step)));
    }
    let products = keys::sorted_codes(data.texts(PRODUCT));
    let mut figures = Vec::new();
    for step in steps {
        let counter = Counter::of_every_line(scope, PRODUCT, &[step]);
        let (by_product, all) = counter.every_group(&counter.observed[0]);
        let each =
            products.iter().map(|&code| (data.key(PRODUCT, code), by_product[code as usize]));
        figures.extend(
            [("(all)", all)]
                .into_iter()
                .chain(each)
                .filter(|row| row.1.finished > 0)
                .map(|(product, row)| (step, product, row)),
        );
    }
    let count = figures.len();
    let batches =
        Rows::batches(&headings, figures.into_iter(), |rows, (step, product, figures)| {
            rows.push(
                &[&data.milestones[step.from].name, &data.milestones[step.to].name, product],
                &numbers(figures),
            );
        });
    (headings, Some(count), batches)
}

fn numbers(figures: LagFigures) -> Vec<i64> {
    let mut numbers = vec![figures.finished as i64];
    numbers.extend(
        figures
            .spread
            .iter()
            .flat_map(|s| [s.mean.0, s.p50.into(), s.p90.into(), s.p95.into(), s.max.into()]),
    );
    numbers.extend(
        [figures.adjusted_p50, figures.adjusted_p90].map(|lag| lag.map_or(NONE, i64::from)),
    );
    numbers.extend(figures.target.map_or([NONE; 3], |target| {
        [target.limit.into(), target.met as i64, target.missed as i64]
    }));
    numbers.extend([figures.waiting as i64, figures.negative as i64]);
    numbers
}
