//! Leads from what was derived back to files and rows.

use milepost_model::{
    Day, Decimal, Kind, Milestone,
    report::{
        lines::TimelineEvent,
        quality::{Cause, Topic},
    },
    sort,
};
use milepost_store::packed::NONE;

use super::{
    assemble::Assembler,
    facts::{Facts, Row, slot},
    fetch::Fetcher,
    ledger::Ledger,
    orders::Orders,
    rules::{CANCEL, Rules},
};

pub struct Origins {
    pub(super) facts: Facts,
    pub(super) orders: Orders,
    pub(super) rules: Rules,
    pub(super) ledger: Ledger,
}

pub struct ProblemRow<'a> {
    pub file: &'a str,
    pub row: u64,
    pub column: &'a str,
    pub value: &'a str,
    pub topic: Topic,
}

fn topic(cause: Cause, cost_row: bool) -> Topic {
    if cost_row { Topic::Row(cause) } else { Topic::Cell(cause) }
}

impl Origins {
    pub fn uses_list_prices(&self) -> bool {
        self.facts.list_price.is_some()
    }

    /// By file, then by row.
    pub fn problems(&self) -> impl Iterator<Item = ProblemRow<'_>> {
        let mut later = self.ledger.problems.clone();
        sort::by_key(&mut later, |problem| (problem.row, problem.slot));
        self.facts.runs.iter().flat_map(move |run| {
            let sheet = &self.facts.sheets[run.sheet];
            let (table, part) = (&sheet.table, &sheet.table.parts[run.part]);
            let name_of = |column: usize| table.mapping.columns[column].name.as_str();
            let read = part.problems.entries.iter().zip(part.problems.values.iter()).map(
                |(problem, value)| ProblemRow {
                    file: &sheet.name,
                    row: part.first_row + u64::from(problem.position),
                    column: problem.column.map_or("", |column| name_of(column.into())),
                    value,
                    topic: topic(problem.cause, problem.cost_row),
                },
            );
            let start = later.partition_point(|problem| problem.row < run.first_id);
            let own = later[start..]
                .iter()
                .take_while(|problem| problem.row < run.first_id + run.rows as u32);
            let derived = own.filter_map(|problem| {
                let (row, column) = (self.facts.row(problem.row), sheet.columns[problem.slot]?);
                let value = table.text(column, part.fields[column].get(row.index));
                let topic = topic(problem.cause, problem.cost_row);
                Some(ProblemRow {
                    file: &sheet.name,
                    row: row.number(),
                    column: name_of(column),
                    value,
                    topic,
                })
            });
            let mut problems: Vec<ProblemRow> = read.chain(derived).collect();
            sort::by_key(&mut problems, |problem| problem.row);
            problems
        })
    }

    /// What happened to the `nth` line of an order, up to a day.
    pub fn timeline(
        &self,
        order: u32,
        nth: usize,
        milestones: &[Milestone],
        as_of: Day,
    ) -> Vec<TimelineEvent> {
        let mut assembler =
            Assembler::new(&self.facts, &self.rules, Ledger::new(&self.facts, Vec::new()));
        let assembled = assembler
            .assemble(Fetcher::new(&self.facts, &self.rules).fetch(self.orders.rows_of(order)));
        let Some(line) = assembler.lines.get(nth).filter(|_| assembled.is_ok()) else {
            return Vec::new();
        };
        let event = |row: Row, step: Option<u8>, when: String, quantity: i64| {
            let milestone = step.map(usize::from).filter(|&step| step < milestones.len());
            let other =
                step.map_or("line", |step| if step == CANCEL { "cancelled" } else { "closed" });
            let quantity = if quantity == NONE { line.quantity } else { quantity };
            TimelineEvent {
                milestone,
                label: milestone.map_or(other, |at| &milestones[at].name).to_owned(),
                when,
                quantity: (quantity != NONE && step.is_none_or(|step| step < CANCEL))
                    .then_some(Decimal(quantity)),
                file: row.sheet.name.clone(),
                row: row.number(),
            }
        };
        let (sources, mut moves) = (
            &assembler.sources[line.sources.clone()],
            assembler.moves[line.moves.clone()].to_vec(),
        );
        sort::by_key(&mut moves, |moved| (moved.stamp, moved.step));
        let dateless = sources.iter().filter(|row| {
            row.sheet.kind != Kind::Events && moves.iter().all(|m| m.row.id() != row.id())
        });
        let dated = moves.iter().filter(|moved| moved.stamp.day() <= as_of);
        let current = line.undated.zip(
            sources
                .iter()
                .find(|row| row.sheet.has(slot::STATUS) || row.sheet.has(slot::CANCEL_FLAG)),
        );
        (dateless.map(|&row| event(row, None, String::new(), NONE)))
            .chain(dated.map(|moved| {
                event(moved.row, Some(moved.step), moved.stamp.to_string(), moved.quantity)
            }))
            .chain(current.map(|(step, &row)| event(row, Some(step), String::new(), NONE)))
            .collect()
    }
}
