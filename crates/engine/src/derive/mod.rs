//! Tables and settings → lines. Nothing here depends on a query, not even on its as-of date.

mod amounts;
mod assemble;
mod catalog;
mod describe;
mod facts;
mod fetch;
mod gather;
mod heads;
mod joins;
pub mod keys;
mod ledger;
mod lookups;
mod order_money;
mod orders;
mod plain;
mod prices;
mod process;
mod repeats;
mod rules;
mod sift;
mod statuses;
mod surrogates;
mod survey;
mod totals;
mod trace;
mod unallocated;
mod usage;
mod write;

use std::sync::Arc;

use milepost_model::{
    Day, Kind, Overflow, Process,
    inventory::{Question, StatusCount},
    sort,
};
use milepost_store::{packed::NONE, segment::SET_ASIDE};

use self::{
    amounts::{Formula, add_known},
    assemble::Assembler,
    facts::{Facts, Sheet},
    fetch::Fetcher,
    ledger::Ledger,
    lookups::Lookup,
    orders::Orders,
    process::Resolved,
    rules::Rules,
    write::Writer,
};
pub use self::{catalog::Catalog, facts::slot, rules::CANCEL, totals::Totals, trace::Origins};
use crate::{
    block::Block,
    dataset::{Blocks, Dataset, Metadata, Provenance},
    hot,
    store::Table,
};

/// As many rows as stay in the cache between being fetched and being assembled.
const FETCHED_ROWS: u32 = 512;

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

/// A loaded file.
pub struct Source {
    pub name: String,
    /// The same for the parts of one folder. It starts with the name that settles ties.
    pub whole: (String, u32, u32),
    pub table: Arc<Table>,
}

#[derive(Default)]
pub struct Derived {
    pub process: Process,
    pub statuses: Vec<StatusCount>,
    pub question: Option<Question>,
    pub dataset: Option<Dataset>,
}

/// `sources` are sorted by `whole`, then by name.
pub fn derive(
    sources: &[Source],
    chosen: Option<&Process>,
    today: Day,
    options: BuildOptions,
) -> Result<Derived, Overflow> {
    let about_files =
        |cause: String| Derived { question: Some(Question::Files { cause }), ..Derived::default() };
    let facts = match gather::gather(sources) {
        Ok(facts) => facts,
        Err(cause) => return Ok(about_files(cause)),
    };
    let orders = Orders::group(&facts, facts.texts_in(slot::ORDER).len(), Sheet::has_orders);
    let resolved = process::resolve(&facts, &orders, chosen);
    let ask = |resolved: Resolved, cause| {
        described(&resolved.propose(&facts, &orders), Some(Question::Process { cause }))
    };
    if let Some(cause) = resolved.doubt(chosen.is_some(), 0) {
        return Ok(ask(resolved, cause));
    }
    if resolved.milestones.is_empty() && orders.iter().next().is_some() {
        let cause =
            "These lines have no dates. Add the file with their orders' dates or status history.";
        return Ok(described(&resolved, Some(Question::Files { cause: cause.into() })));
    }

    let lookups = Lookup::all_in(&facts);
    let mut rules = Rules::for_orders(&facts, &resolved);
    rules.fast_path = options.fast_path;
    let on_trial = Ledger::new(&facts, Formula::candidates(&facts));
    let mut built = build(&facts, &lookups, &rules, &orders, today, (on_trial, Totals::default()))?;
    if let Some(formula) = built.ledger.better_formula() {
        drop(built);
        rules.formula = formula;
        built = build(
            &facts,
            &lookups,
            &rules,
            &orders,
            today,
            (Ledger::new(&facts, Vec::new()), Totals::default()),
        )?;
    }
    order_money::judge_totals(&mut built.blocks, &built.ledger);
    let (late_starts, compared) = built.totals.late_starts;
    let not_first = (chosen.is_none() && late_starts * 2 > compared).then(|| {
        format!(
            "\"{}\" isn't usually the first thing to happen to a line.",
            resolved.milestones[0].name
        )
    });
    if let Some(cause) = resolved.doubt(chosen.is_some(), built.ledger.blank_statuses).or(not_first)
    {
        return Ok(ask(resolved, cause));
    }

    let months = Orders::group(&facts, 2201 * 12, |sheet| sheet.kind == Kind::MonthlySales);
    let monthly_rules = Rules::for_monthly_sales(&facts);
    let mut monthly =
        build(&facts, &lookups, &monthly_rules, &months, today, (built.ledger, built.totals))?;
    add_money_set_aside(&facts, &rules, &mut monthly.ledger)?;
    drop(lookups);

    let mut derived = described(&resolved, None);
    let amount_rule = rules.formula.describe(&facts);
    let outline = Metadata {
        catalog: Catalog::of(&facts, &monthly.ledger),
        milestones: resolved.milestones,
        totals: monthly.totals,
        amount_rule,
    };
    let backing =
        Provenance::Rows(Box::new(Origins { facts, orders, rules, ledger: monthly.ledger }));
    let blocks =
        Blocks { orders: built.blocks, monthly: monthly.blocks, unallocated: built.unallocated };
    match Dataset::new(outline, blocks, backing, today) {
        Ok(dataset) => derived.dataset = Some(dataset),
        Err(error) => {
            derived.question =
                Some(Question::Files { cause: milepost_words::reports::dataset_error(error) })
        }
    }
    Ok(derived)
}

fn described(resolved: &Resolved, question: Option<Question>) -> Derived {
    let count = |status: &statuses::Status| StatusCount {
        status: status.text.clone(),
        name: status.name.clone(),
        rows: status.rows(),
        meaning: status.meaning.clone(),
    };
    let mut statuses: Vec<StatusCount> =
        resolved.statuses.iter().map(count).filter(|status| status.rows > 0).collect();
    sort::by(&mut statuses, |a, b| b.rows.cmp(&a.rows).then_with(|| a.status.cmp(&b.status)));
    Derived { process: resolved.process.clone(), statuses, question, dataset: None }
}

struct Built {
    blocks: Vec<Block>,
    unallocated: Vec<Block>,
    ledger: Ledger,
    totals: Totals,
}

fn build(
    facts: &Facts,
    lookups: &[Lookup],
    rules: &Rules,
    orders: &Orders,
    today: Day,
    so_far: (Ledger, Totals),
) -> Result<Built, Overflow> {
    let mut assembler = Assembler::new(facts, rules, so_far.0);
    let new_writer =
        |totals| Writer::new(facts, lookups, (rules.milestones, orders.row_count()), today, totals);
    let (mut writer, mut shares) = (new_writer(so_far.1), None);
    let mut fetcher = Fetcher::new(facts, rules);
    for (first, ends, ids) in orders.batches(FETCHED_ROWS) {
        let rows = fetcher.fetch(ids);
        hot::stretch(|| {
            let mut start = 0;
            for (end, order) in ends.zip(first..) {
                let rows = &mut rows[std::mem::replace(&mut start, end)..end];
                if rules.fast_path && plain::arrange(rules, rows) {
                    for same in rows.chunk_by(|a, b| std::ptr::eq(a.row.sheet, b.row.sheet)) {
                        assembler.ledger.rows[same[0].row.run.sheet].used += same.len() as u64;
                    }
                    for events in plain::lines(rows) {
                        writer.write_plain(order, &plain::line(rules, events)?, events)?;
                    }
                } else {
                    assembler.assemble(rows)?;
                    if assembler.is_unallocated {
                        shares
                            .get_or_insert_with(|| new_writer(Totals::default()))
                            .write(order, &assembler)?;
                        assembler
                            .lines
                            .iter_mut()
                            .for_each(|line| (line.amount, line.refund) = (NONE, NONE));
                    }
                    writer.write(order, &assembler)?;
                }
            }
            Ok(())
        })?;
    }
    let (blocks, mut totals) = writer.finish();
    let (mut unallocated, of_shares) = shares.map(Writer::finish).unwrap_or_default();
    totals.add_money(&of_shares, today)?;
    unallocated::strip_to_orders(&mut unallocated);
    Ok(Built { blocks, unallocated, ledger: assembler.ledger, totals })
}

/// Adds what the rows that readers set aside would have sold.
fn add_money_set_aside(facts: &Facts, rules: &Rules, ledger: &mut Ledger) -> Result<(), Overflow> {
    let assembler = Assembler::new(facts, rules, Ledger::new(facts, Vec::new()));
    let has_lines = facts.sheets.iter().any(|sheet| sheet.has_orders() && sheet.names_lines);
    let sells = |sheet: &Sheet| {
        sheet.kind != Kind::Lookup
            && sheet.table.rows.set_aside > 0
            && (sheet.names_lines || !has_lines)
    };
    for run in facts.runs_where(sells) {
        for index in (0..run.rows).filter(|&row| run.states.get(row) == i64::from(SET_ASIDE)) {
            let row = facts.row_in(run, index);
            let is_sale =
                row.sheet.kind != Kind::Events || rules.steps[row.code(slot::STATUS) as usize] == 0;
            ledger.set_aside =
                add_known(ledger.set_aside, if is_sale { assembler.worth(row)? } else { NONE })?;
        }
    }
    Ok(())
}
