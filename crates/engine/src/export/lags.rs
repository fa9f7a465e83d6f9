use milepost_model::{
    query::LagUnit,
    report::{
        lags::LagFigures,
        lines::ValueKind::{Decimal, Integer, Text},
    },
};
use milepost_store::ordering;

use super::rows::Body;
use crate::{
    aggregate::{GroupBy, Scope},
    block::PRODUCT,
    report::steps,
};

/// The product code of the rows that are about all products together.
const ALL_PRODUCTS: &str = "(all)";

/// Each pair of neighbours, first to last, and the query's own step; all products, then each.
pub fn body<'a>(scope: &Scope<'a>) -> Body<'a> {
    let data = scope.data;
    let suffix = match scope.query.lag.unit {
        LagUnit::Days => "days",
        LagUnit::WorkingDays => "working_days",
        LagUnit::Hours => "hours",
    };
    let [mean, whole_lags @ ..] =
        ["mean", "p50", "p90", "p95", "max", "adjusted_p50", "adjusted_p90", "target"]
            .map(|figure| format!("{figure}_{suffix}"));
    let mut columns = vec![("from", Text), ("to", Text), ("product_code", Text)];
    columns.extend([("lines", Integer), (&mean, Decimal)]);
    columns.extend(whole_lags.iter().map(|name| (name.as_str(), Integer)));
    columns.extend(
        ["lines_within_target", "lines_past_target", "lines_waiting", "lines_negative"]
            .map(|name| (name, Integer)),
    );

    let mut steps = steps::neighbours(scope);
    for step in [steps::whole_process(scope), steps::chosen(scope)].into_iter().flatten() {
        if !steps.contains(&step) {
            steps.push(step);
        }
    }
    let products = ordering::sorted_codes(data.texts(PRODUCT));
    let (is_short, mut rows) = (data.may_lack_slow_lines(scope.query.dates), Vec::new());
    // One step at a time, so that only one column of lags is in memory.
    for step in steps {
        let table =
            scope.lines.aggregate(scope.lag_accumulator(GroupBy::new(data, PRODUCT), &[step]));
        let by_product = table.group_figures(0);
        let each =
            products.iter().map(|&code| (data.key(PRODUCT, code), by_product[code as usize]));
        // Scripts read the row of all products as numbers, so it waits for a finished line.
        let all = Some((ALL_PRODUCTS, table.figures(0))).filter(|(_, all)| all.finished > 0);
        for (product, figures) in all.into_iter().chain(each) {
            if figures.lines() > 0 {
                rows.push((step, product, figures.bounded_if(is_short)));
            }
        }
    }
    let count = rows.len();
    let body = Body::row_by_row(&columns, rows.into_iter(), |batch, (step, product, figures)| {
        let name = |milestone: usize| data.milestones[milestone].name.as_str();
        batch.push(&[name(step.from), name(step.to), product], &numbers(figures));
    });
    Body { rows: Some(count), ..body }
}

/// In the order of their columns.
fn numbers(figures: LagFigures) -> [Option<i64>; 13] {
    let LagFigures { spread, target, .. } = figures;
    [
        Some(figures.finished as i64),
        spread.map(|spread| spread.mean.0),
        spread.map(|spread| spread.p50.into()),
        spread.map(|spread| spread.p90.into()),
        spread.map(|spread| spread.p95.into()),
        spread.map(|spread| spread.max.into()),
        figures.adjusted_p50().map(i64::from),
        figures.adjusted_p90().map(i64::from),
        target.map(|target| target.limit.into()),
        target.map(|target| target.met as i64),
        target.map(|target| target.missed as i64),
        Some(figures.waiting as i64),
        Some(figures.negative as i64),
    ]
}
