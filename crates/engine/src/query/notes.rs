//! What someone who sees only the exports ought to be told.

use milepost_model::{
    Query,
    words::{count, counted},
};

use super::{
    Viewer, quality,
    sales::{self, Booker},
    scope::Scope,
};

impl Viewer<'_> {
    /// A line for each kind of problem, with its first instance.
    pub fn problem_summary(self) -> Vec<String> {
        let describe = |finding: milepost_model::report::quality::Finding| {
            let [file, row, column, value] = &finding.examples[0][..] else { return String::new() };
            let column =
                if column.is_empty() { String::new() } else { format!(", column {column}") };
            format!(
                "{} ({}). The first is {file}, row {row}{column}: \"{value}\".",
                finding.topic.title(),
                count(finding.count)
            )
        };
        quality::problem_findings(self.data).into_iter().map(describe).collect()
    }

    /// What the balances leave out.
    pub fn reservations(self, query: &Query) -> Vec<String> {
        let Ok(scope) = Scope::new(self, query) else { return Vec::new() };
        let mut notes = Vec::new();
        let mut undated = sales::undated(Booker::new(&scope), &scope.history).tally();
        undated.amount.0 +=
            sales::undated(Booker::new(&scope), &scope.unallocated).tally().amount.0;
        if undated.lines > 0 {
            let worth = if undated.amount.0 == 0 {
                String::new()
            } else {
                format!(", worth {}", undated.amount)
            };
            notes.push(format!(
                "In no month, for want of a date: {}{worth}",
                counted(undated.lines, "line")
            ));
        }
        if let Some(last) =
            self.data.totals.last_day.filter(|&last| last > self.data.today.max(scope.as_of))
        {
            notes.push(format!("Left out: events after today, up to {last}"));
        }
        notes
    }
}
