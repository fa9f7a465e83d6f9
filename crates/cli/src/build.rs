//! `milepost build`

use std::{collections::BTreeSet, path::PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};
use milepost_engine::{QueryError, Viewer};
use milepost_model::{
    Day, Query,
    inventory::Inventory,
    notes::About,
    protocol::{Export, ExportFormat},
};
use milepost_words::{
    messages, reports, terms,
    tool::{self as words, help},
};

use crate::{
    earlier,
    install::install,
    load::{self, Inputs},
    pack::PackFlags,
    scorecard::ScorecardFlags,
    tables,
    terminal::printable,
    workspaces::Workspaces,
};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_name = "DIR", help = help::OUT.as_str())]
    out: PathBuf,
    #[command(flatten)]
    view: ViewFlags,
    #[command(flatten)]
    scorecard: ScorecardFlags,
    #[arg(long, default_value = "csv")]
    format: FormatFlag,
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "snapshot,balances,lags,problems", help = help::TABLES.as_str())]
    tables: Vec<TableFlag>,
    #[arg(long, help = help::STRICT.as_str())]
    strict: bool,
    #[command(flatten)]
    workspaces: Workspaces,
    #[command(flatten)]
    pack: PackFlags,
}

/// Flags that override the view in a settings file.
#[derive(Args)]
pub struct ViewFlags {
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = parse_day, help = help::AS_OF.as_str())]
    as_of: Option<Day>,
    #[arg(long, value_name = "MONTH", value_parser = clap::value_parser!(u8).range(1..=12), help = help::YEAR_START.as_str())]
    year_start: Option<u8>,
    #[arg(long, help = help::CURRENCY.as_str())]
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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum TableFlag {
    Snapshot,
    Balances,
    Lags,
    Problems,
    Differences,
    Scorecard,
    Causes,
    Forecast,
    Paths,
}

impl TableFlag {
    /// Two columns that the table always has, and that a file of someone's own is unlikely to.
    fn telltale_columns(self) -> [&'static str; 2] {
        match self {
            TableFlag::Snapshot => ["order_number", "idle_days"],
            TableFlag::Balances => ["month_order_amount", "month_end_amount_balance"],
            TableFlag::Lags => ["lines_waiting", "lines_negative"],
            TableFlag::Problems => ["row", "problem"],
            TableFlag::Differences => ["used_value", "dropped_value"],
            TableFlag::Scorecard => ["group", "lines_cancelled"],
            TableFlag::Causes => ["added_days", "contribution_days"],
            TableFlag::Forecast => ["early_date", "miss_probability"],
            TableFlag::Paths => ["path", "p90_days"],
        }
    }

    fn export(self) -> Export {
        match self {
            TableFlag::Snapshot => Export::Snapshot,
            TableFlag::Balances => Export::Balances,
            TableFlag::Lags => Export::Lags,
            TableFlag::Problems => Export::Problems,
            TableFlag::Differences => Export::Differences,
            TableFlag::Scorecard => Export::Scorecard,
            TableFlag::Causes => Export::Causes,
            TableFlag::Forecast => Export::Forecast,
            TableFlag::Paths => Export::Paths,
        }
    }
}

fn parse_day(text: &str) -> Result<Day, &'static str> {
    text.parse().map_err(messages::parse_error)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (session, mut query) = arguments.inputs.load()?;
    arguments.view.apply_to(&mut query);
    let inventory = session.inventory();
    ensure!(!inventory.files.is_empty(), words::NO_DATA_FILE);
    if !inventory.questions.is_empty() {
        bail!(load::questions(&session, &query)?.join("\n"));
    }
    for filter in query.filters.iter().filter(|filter| !filter.values.is_empty()) {
        ensure!(
            inventory.dimensions.contains(&filter.dimension),
            words::unknown_filter(terms::dimension(&filter.dimension))
        );
    }
    arguments.scorecard.apply_to(&mut query, &inventory)?;
    let refusal = |error: QueryError| anyhow!(words::query_error(&error));
    let viewer = session.viewer().map_err(refusal)?;
    let problems: Vec<String> = viewer.problem_summary().iter().map(reports::note).collect();
    if arguments.strict && inventory.rows_set_aside > 0 {
        bail!("{}\n{}", words::strict(inventory.rows_set_aside), problems.join("\n"));
    }

    let mut notes = notes(viewer, &query, &inventory).map_err(refusal)?;
    let wanted: BTreeSet<TableFlag> = arguments.tables.iter().copied().collect();
    let tables = wanted.iter().map(|table| viewer.export(&query, table.export()));
    let tables = tables.collect::<Result<Vec<_>, _>>().map_err(refusal)?;
    // The snapshot's own choices are in the notes already.
    for about in tables.iter().flat_map(|table| &table.about) {
        let note = about_note(about);
        let is_usual = matches!(about, About::BalancesResetIn(_) | About::BalancesNeverReset);
        if !is_usual && !notes.contains(&note) {
            notes.push(note);
        }
    }
    let (mut files, published) = arguments.workspaces.stage(&session, &query)?;
    files.extend(arguments.pack.stage(
        viewer,
        pack_view(arguments, &query, &inventory),
        &inventory,
    )?);
    let (out, format) = (&arguments.out, ExportFormat::ALL[arguments.format as usize]);
    let tables = tables::stage(tables, out, format).with_context(|| words::cannot_write(out))?;
    let unwanted = TableFlag::value_variants().iter().filter(|table| !wanted.contains(table));
    let is_outdated = |table: &&TableFlag| {
        let path = out.join(tables::file_name(table.export().name(), format));
        earlier::has_columns(&path, table.telltale_columns())
    };
    install(&tables, &table_files(arguments, unwanted.filter(is_outdated), format), &files)?;
    let others = other_formats(arguments, format);
    notes
        .iter()
        .chain(&published)
        .chain(&problems)
        .chain(&others)
        .for_each(|note| eprintln!("{}", printable(note)));
    // Freeing millions of rows would only delay the exit.
    std::mem::forget(session);
    Ok(())
}

/// Where nothing says what to group by, the pack starts from what the page would.
fn pack_view(arguments: &Arguments, query: &Query, inventory: &Inventory) -> Query {
    let is_chosen = arguments.scorecard.names_group()
        || arguments.inputs.has_settings()
        || inventory.arrival.view.is_some();
    let group = if is_chosen { &query.group } else { &inventory.first_group };
    Query { group: group.clone(), ..query.clone() }
}

/// The names that these tables have in the folder, unless an input has that name.
fn table_files<'t>(
    arguments: &Arguments,
    tables: impl Iterator<Item = &'t TableFlag>,
    format: ExportFormat,
) -> Vec<PathBuf> {
    let names = tables.map(|table| tables::file_name(table.export().name(), format));
    let is_table = |path: PathBuf| !path.is_dir() && !arguments.inputs.names(&path);
    names.filter(|name| is_table(arguments.out.join(name))).collect()
}

/// A note of the tables in other formats. They stay, since `snapshot.xlsx` may be someone's own
/// work on `snapshot.csv`.
fn other_formats(arguments: &Arguments, written: ExportFormat) -> Option<String> {
    let formats = ExportFormat::ALL.into_iter().filter(|&format| format != written);
    let names = formats
        .flat_map(|format| table_files(arguments, TableFlag::value_variants().iter(), format));
    let found: Vec<String> = names
        .filter(|name| arguments.out.join(name).exists())
        .map(|name| name.display().to_string())
        .collect();
    (!found.is_empty()).then(|| words::not_from_this_build(&arguments.out, &found))
}

fn about_note(about: &About) -> String {
    words::about(&reports::about_label(about), &reports::about_value(about))
}

fn notes(viewer: Viewer, query: &Query, inventory: &Inventory) -> Result<Vec<String>, QueryError> {
    let snapshot = viewer.export(query, Export::Snapshot)?;
    let mut notes =
        vec![words::built(snapshot.rows.unwrap_or(0) as u64, inventory.files.len() as u64)];
    notes.extend(snapshot.about.iter().map(about_note));
    notes.extend(inventory.has_sample().then(|| words::HAS_SAMPLE.into()));
    notes.extend(inventory.assumes_utc.then(|| words::UTC_ASSUMED.into()));
    let hidden = inventory
        .files
        .iter()
        .filter(|file| file.format.sheet.as_ref().is_some_and(|it| it.is_hidden));
    notes.extend(hidden.map(|file| words::hidden_sheet_read(&file.name)));
    notes.extend(inventory.left_out.iter().map(words::left_out));
    notes.extend(viewer.reservations(query).iter().map(reports::note));
    Ok(notes)
}
