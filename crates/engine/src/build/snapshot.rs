//! Builds every partition, and merges them.

use milepost_model::{
    Day, Kind, Overflow,
    plan::{Outcome, Plan, Ruling, Slot},
    report::quality::Cause,
};
use milepost_stage::{OrderIndex, RowProblem, Stage, StagedFile};
use milepost_store::segment::SET_ASIDE;

use super::{
    amounts::{self, add_known},
    lookups::Lookup,
    partition::{Builder, Partition},
    rules::Rules,
    summary::Summary,
    tie_out::TieOut,
};
use crate::{block::Block, side_by_side};

/// Above the number of every month that a date can be in.
const MONTHS: usize = 2201 * 12;

/// How lines are built. No choice here changes a result.
#[derive(Debug, Clone, Copy)]
pub struct BuildOptions {
    /// Whether orders of ordinary events skip the general rules.
    pub fast_path: bool,
    pub orders_per_partition: u32,
}

impl Default for BuildOptions {
    fn default() -> BuildOptions {
        BuildOptions { fast_path: true, orders_per_partition: 1 << 16 }
    }
}

pub struct Built {
    pub lines: Vec<Block>,
    pub monthly_sales: Vec<Block>,
    pub unallocated: Vec<Block>,
    pub tie_out: TieOut,
    pub summary: Summary,
}

pub fn build(
    stage: &Stage,
    orders: &OrderIndex,
    plan: &Plan,
    today: Day,
    options: BuildOptions,
) -> Result<Built, Overflow> {
    let (lookups, rules) = (Lookup::all_in(stage, &plan.schema), Rules::for_orders(stage, plan));
    let builder = Builder {
        stage,
        schema: &plan.schema,
        orders,
        lookups: &lookups,
        rules: &rules,
        today,
        fast_path: options.fast_path,
    };
    let mut all = Partition::empty(stage);
    let (count, step) = (orders.order_count(), options.orders_per_partition.max(1));
    let starts = (0..count).step_by(step as usize);
    let ranges = starts.map(|first| first..count.min(first.saturating_add(step))).collect();
    for partition in side_by_side::map(ranges, |orders| builder.partition(orders)) {
        all.merge(partition?)?;
    }
    let Partition { lines, unallocated, mut tie_out, mut summary } = all;

    let months = OrderIndex::group(stage, MONTHS, |file| file.kind == Kind::MonthlySales);
    let monthly_rules = Rules::for_monthly_sales(stage, plan);
    let sales = Builder { orders: &months, rules: &monthly_rules, ..builder }
        .partition(0..MONTHS as u32)?;
    tie_out.merge(sales.tie_out)?;
    summary.merge(&sales.summary)?;

    tie_out.problems.extend(&stage.unknown_date_keys);
    let mut ruled_out: Vec<RowProblem> = plan.rulings.iter().filter_map(problem).collect();
    ruled_out.dedup_by_key(|problem| problem.row);
    tie_out.problems.extend(ruled_out);
    tie_out.money_set_aside = money_set_aside(stage, &rules, plan)?;
    Ok(Built { lines, monthly_sales: sales.lines, unallocated, tie_out, summary })
}

fn problem(&Ruling { row, slot, outcome }: &Ruling) -> Option<RowProblem> {
    let cause = match outcome {
        Outcome::NoSale => Cause::NoSale,
        Outcome::NoLines => Cause::NoLines,
        Outcome::PartOfLine => Cause::PartOfLine,
        Outcome::ActivityBegun => Cause::ActivityBegun,
        Outcome::Return | Outcome::Marked(_) => return None,
    };
    Some(RowProblem { row, slot, cause, cost_row: true })
}

/// What the rows that readers or rulings set aside would have sold.
fn money_set_aside(stage: &Stage, rules: &Rules, plan: &Plan) -> Result<i64, Overflow> {
    let is_any_ruled_out = plan.rulings.iter().any(|ruling| ruling.outcome.sets_aside());
    let has_lines = stage.files.iter().any(|file| file.has_orders() && file.names_lines);
    let sells = |file: &StagedFile| {
        file.kind != Kind::Lookup
            && (file.rows.tally.set_aside > 0 || is_any_ruled_out)
            && (file.names_lines || !has_lines)
    };
    let mut money = 0;
    for segment in stage.segments_where(sells) {
        for index in
            (0..segment.rows).filter(|&row| segment.states.get(row) == i64::from(SET_ASIDE))
        {
            let row = stage.row_in(segment, index);
            if row.file.kind != Kind::Events || rules.steps[row.code(Slot::STATUS) as usize] == 0 {
                money = add_known(money, amounts::worth(rules.formula, row)?)?;
            }
        }
    }
    Ok(money)
}
