//! `milepost build`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};
use milepost_engine::{QueryError, Viewer, export::Table};
use milepost_model::{
    Day, Query,
    inventory::Inventory,
    protocol::{Export, ExportFormat},
    words::counted,
};

use crate::{
    load::{self, Inputs, printable},
    tables::write_all,
    workspaces::{Staged, Workspaces},
};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// The folder for the four tables
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    view: ViewFlags,
    #[arg(long, default_value = "csv")]
    format: FormatFlag,
    /// Fail if any row is set aside
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    workspaces: Workspaces,
}

/// Flags that override the view in a settings file.
#[derive(Args)]
pub struct ViewFlags {
    /// Leave out later events [default: the latest event that is not after today]
    #[arg(long, value_name = "YYYY-MM-DD")]
    as_of: Option<Day>,
    /// The month in which balances start again [default: 1]
    #[arg(long, value_name = "MONTH", value_parser = clap::value_parser!(u8).range(1..=12))]
    year_start: Option<u8>,
    /// The currency to report, where the files have several
    #[arg(long)]
    currency: Option<String>,
}

impl ViewFlags {
    pub fn apply_to(&self, query: &mut Query) {
        query.as_of = self.as_of.or(query.as_of);
        query.year_start = self.year_start.unwrap_or(query.year_start);
        query.currency = self.currency.clone().or(query.currency.take());
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatFlag {
    Csv,
    Arrow,
    Parquet,
    Xlsx,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (session, mut query) = arguments.inputs.load()?;
    arguments.view.apply_to(&mut query);
    let inventory = session.inventory();
    ensure!(!inventory.files.is_empty(), "there is no data file among those given");
    if !inventory.questions.is_empty() {
        bail!(
            "{}",
            inventory.questions.iter().map(load::with_remedy).collect::<Vec<_>>().join("\n")
        );
    }
    for filter in query.filters.iter().filter(|filter| !filter.values.is_empty()) {
        let name = filter.dimension.label();
        ensure!(
            inventory.dimensions.contains(&filter.dimension),
            "the settings filter on {name}, which these files don't have"
        );
    }
    let viewer = session.viewer()?;
    let problems = viewer.problem_summary();
    ensure!(
        !arguments.strict || inventory.rows_set_aside == 0,
        "{} set aside, which --strict forbids\n{}",
        counted(inventory.rows_set_aside, "row"),
        problems.join("\n")
    );

    let tables = Export::MAIN.iter().map(|&export| viewer.export(&query, export));
    let tables = tables.collect::<Result<Vec<_>, _>>().map_err(|error| match error {
        QueryError::Currency(_) => anyhow!("{error} with --currency"),
        other => other.into(),
    })?;
    let notes = notes(viewer, &query, &tables[0], &inventory);
    let (staged, published) = arguments.workspaces.stage(&session, &query)?;
    write_all(tables, &arguments.out, ExportFormat::ALL[arguments.format as usize])
        .with_context(|| format!("{} can't be written", arguments.out.display()))?;
    staged.into_iter().try_for_each(Staged::replace)?;
    notes
        .iter()
        .chain(&published)
        .chain(&problems)
        .for_each(|note| eprintln!("{}", printable(note)));
    // Freeing millions of rows would only delay the exit.
    std::mem::forget(session);
    Ok(())
}

fn notes(viewer: Viewer, query: &Query, snapshot: &Table, inventory: &Inventory) -> Vec<String> {
    let (lines, files) = (snapshot.rows.unwrap_or(0) as u64, inventory.files.len() as u64);
    let mut notes =
        vec![format!("Built {} from {}.", counted(lines, "line"), counted(files, "file"))];
    notes.extend(snapshot.head.about.iter().map(|(name, value)| format!("{name}: {value}")));
    notes.extend(viewer.reservations(query));
    notes
}
