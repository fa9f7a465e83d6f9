//! The flags that choose the scorecard's period and groups.

use anyhow::{Context, Result, ensure};
use clap::Args;
use milepost_model::{
    Month, Query, Role,
    inventory::Inventory,
    period::{PeriodKind, PeriodQuery},
    query::Dimension,
};
use milepost_words::{
    terms,
    tool::{self as words, help},
};

#[derive(Args)]
pub struct ScorecardFlags {
    #[arg(long, value_parser = parse_period, help = help::PERIOD.as_str())]
    period: Option<PeriodFlag>,
    #[arg(long, value_name = "COLUMN", help = help::GROUP_BY.as_str())]
    group_by: Option<String>,
}

#[derive(Clone, Copy)]
enum PeriodFlag {
    Month(Month),
    /// The year, and the quarter from 1 to 4.
    Quarter(i32, i32),
    Year(i32),
}

fn parse_period(text: &str) -> Result<PeriodFlag, &'static str> {
    let year = |text: &str| format!("{text}-01").parse().ok().map(Month::year);
    let period = match text.to_uppercase().split_once("-Q") {
        Some((start, quarter)) => {
            let quarter = quarter.parse().ok().filter(|quarter| (1..=4).contains(quarter));
            year(start).zip(quarter).map(|(year, quarter)| PeriodFlag::Quarter(year, quarter))
        }
        None => text.parse().ok().map(PeriodFlag::Month).or(year(text).map(PeriodFlag::Year)),
    };
    period.ok_or(words::NOT_A_PERIOD)
}

impl ScorecardFlags {
    pub fn names_group(&self) -> bool {
        self.group_by.is_some()
    }

    /// The query must already have its fiscal year.
    pub fn apply_to(&self, query: &mut Query, inventory: &Inventory) -> Result<()> {
        if let Some(period) = self.period {
            ensure!(!query.dates.is_set(), words::PERIOD_WITH_DATE_FILTER);
            let start = |year| Month::new(year, query.year_start.into());
            let (kind, month) = match period {
                PeriodFlag::Month(month) => (PeriodKind::Month, month),
                PeriodFlag::Quarter(year, quarter) => {
                    (PeriodKind::Quarter, start(year).plus(3 * (quarter - 1)))
                }
                PeriodFlag::Year(year) => (PeriodKind::Year, start(year)),
            };
            query.period = PeriodQuery { kind, month: Some(month), ..query.period };
        }
        if let Some(name) = &self.group_by {
            let known: Vec<&str> = inventory.dimensions.iter().map(terms::dimension).collect();
            let group =
                dimension(name, inventory).with_context(|| words::unknown_group(name, &known))?;
            if group != query.group {
                query.regroup(group);
            }
        }
        Ok(())
    }
}

/// By its name in the files, on the page or in the exports. Case only matters between two names.
fn dimension(name: &str, inventory: &Inventory) -> Option<Dimension> {
    let headings = |role: Role| {
        let columns = inventory.files.iter().flat_map(|file| &file.mapping.columns);
        columns.filter(move |column| column.role == role).map(|column| column.name.as_str())
    };
    let names = |dimension: &Dimension| -> Vec<String> {
        let (fixed, role) = match dimension {
            Dimension::Product => (["product", "product_code"], Role::Product),
            Dimension::Customer => (["customer", "customer_number"], Role::Customer),
            Dimension::Path => return vec!["path".into()],
            Dimension::CurrentStatus => (["current status", "status"], Role::Status),
            Dimension::Attribute(own) | Dimension::Status(own) => return vec![own.clone()],
        };
        fixed.into_iter().chain(headings(role)).map(String::from).collect()
    };
    let find = |is_it: &dyn Fn(&String) -> bool| {
        inventory.dimensions.iter().find(|it| names(it).iter().any(is_it))
    };
    find(&|own| own == name)
        .or_else(|| find(&|own| own.to_lowercase() == name.to_lowercase()))
        .cloned()
}
