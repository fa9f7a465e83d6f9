//! What got slower and why: in words on the first page, and as charts in a section.

use milepost_charts::tones::{ACCENT, NEUTRAL};
use milepost_model::report::causes::{Cause, CauseKind, MeanLag};
use milepost_words::{labels, pack as said, page::causes};

use super::context::Context;
use crate::{cell::Cell, document::Brief, table::Table};

const MOST_ON_FIRST_PAGE: usize = 3;
const MOST_CHARTS: usize = 6;

pub fn brief(context: Context) -> Option<Brief> {
    context.figures.inventory.milestones.get(1)?;
    let found = &context.figures.causes;
    let has_change = found.found.iter().any(|cause| cause.kind != CauseKind::Standing);
    let calm = (!has_change).then(|| match found.searched {
        Some((first, last)) => {
            (Some(causes::NOTHING_SLOWER.to_owned()), causes::nothing_slower(first, last))
        }
        None => (Some(causes::TOO_FEW.to_owned()), causes::TOO_FEW_WHY.to_owned()),
    });
    let point = |cause: &Cause| (Some(title(context, cause)), finding(context, cause));
    let points = calm.into_iter().chain(found.found.iter().map(point));
    Some(Brief {
        title: said::CAUSES_FOUND.to_owned(),
        points: points.take(MOST_ON_FIRST_PAGE).collect(),
        table: None,
    })
}

pub fn section(context: Context) -> (String, Vec<Option<Table>>) {
    let found = context.figures.causes.found.iter().take(MOST_CHARTS);
    (said::CAUSES_MESSAGE.to_owned(), found.map(|cause| chart(context, cause)).collect())
}

fn title(context: Context, cause: &Cause) -> String {
    causes::title(cause.kind, &context.step(cause.step))
}

fn finding(context: Context, cause: &Cause) -> String {
    let inventory = &context.figures.inventory;
    let [from, to] = [cause.step.from, cause.step.to]
        .map(|at| labels::milestone_name(inventory, &inventory.milestones[at]));
    causes::finding(cause, from, to, context.query.lag.unit)
}

fn chart(context: Context, cause: &Cause) -> Option<Table> {
    let rows = cause.months.iter().map(|it| (it.month, it)).collect();
    let chart = Table::over_months(&title(context, cause), said::ORDER_MONTH, rows)
        .note(&finding(context, cause))
        .rule(causes::CHANGE_BEGINS, |it| Some(it.month) == cause.since);
    let who = causes::segment(&cause.segment);
    let mean = |it: MeanLag| it.mean.map_or(Cell::Empty, |mean| Cell::Fixed(mean, 2));
    let chart = match cause.kind {
        CauseKind::Mix => {
            chart.subtitle(said::share_by_order_month(&who)).bars(said::SHARE, ACCENT, |it| {
                Cell::share(it.segment.lines, it.segment.lines + it.rest.lines)
            })
        }
        _ => chart
            .subtitle(said::mean_by_order_month(&who, context.query.lag.unit))
            .line(said::THESE_LINES, ACCENT, |it| mean(it.segment))
            .line(causes::THE_REST, NEUTRAL, |it| mean(it.rest)),
    };
    chart.finish()
}
