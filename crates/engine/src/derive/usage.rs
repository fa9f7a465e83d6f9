//! Which of the files' columns and rows the lines are made from.

use super::{
    Origins,
    assemble::Assembler,
    facts::{PAGE_BITS, Run, slot},
    fetch::Fetcher,
    ledger::Ledger,
};

impl Origins {
    /// The name of the attribute that a source's column gives.
    pub fn attribute_in(&self, sheet: usize, column: usize) -> Option<&str> {
        let columns = &self.facts.sheets[sheet].columns[slot::ATTRIBUTES..];
        let mut pairs = self.facts.attributes.iter().zip(columns);
        pairs.find(|(_, given)| **given == Some(column)).map(|(found, _)| found.name.as_str())
    }

    /// Whether a product list is joined by this column.
    pub fn is_join_key(&self, sheet: usize, column: usize) -> bool {
        let sheets = &self.facts.sheets;
        sheets.iter().any(|list| sheets[sheet].columns[list.product_slot] == Some(column))
    }

    /// By source and then by part, the rows that are neither skipped nor set aside.
    pub fn rows_in_use(&self) -> Vec<Vec<Vec<u32>>> {
        let Origins { facts, rules, .. } = self;
        let mut counts = vec![false; facts.pages.len() << PAGE_BITS];
        let mut assembler = Assembler::new(facts, rules, Ledger::new(facts, Vec::new()));
        let (mut fetcher, mut events, mut records) =
            (Fetcher::new(facts, rules), Vec::new(), Vec::new());
        for (_, ids) in self.orders.iter() {
            assembler.sort_out(fetcher.fetch(ids), &mut events, &mut records);
            let rows = events.iter().map(|event| event.row).chain(records.iter().map(|it| it.row));
            rows.for_each(|row| counts[row.id() as usize] = true);
        }
        for run in facts.runs_where(|sheet| !sheet.has_orders()) {
            counts[run.first_id as usize..][..run.rows].fill(true);
        }
        let lost = self.ledger.problems.iter().filter(|problem| problem.cost_row);
        lost.for_each(|problem| counts[problem.row as usize] = false);

        let in_use = |run: &Run| {
            let rows = run.used_rows().filter(|row| counts[run.first_id as usize + row]);
            rows.map(|row| row as u32).collect()
        };
        let mut sheets = vec![Vec::new(); facts.sheets.len()];
        facts.runs.iter().for_each(|run| sheets[run.sheet].push(in_use(run)));
        sheets
    }
}
