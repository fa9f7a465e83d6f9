//! What the command-line tool says.

use std::{fmt::Display, path::Path};

use milepost_model::{
    Day, Meaning,
    failure::Failure,
    inventory::{CurrencyCount, FileSummary, RowTally},
    plan::AmountRule,
    question::Question,
    report::QueryError,
    rival_amounts::AmountReading,
    script::ScriptError,
};

use super::{
    grammar::{count, counted, list},
    how_read, messages, reports, script, terms,
};

pub mod help {
    pub const ABOUT: &str =
        "Builds order snapshots, month-end balances and milestone lags from order-status extracts";
    pub const BUILD: &str = "Write the snapshot, balances, lags and problems tables";
    pub const INSPECT: &str = "Show what was recognised, and write it as a settings file to edit";
    pub const SQL: &str =
        "Print a Spark SQL script that builds the same tables from a Spark or Hive table";

    pub const LANGUAGE: &str =
        "The language of messages and reports [default: that of LC_ALL, LC_MESSAGES or LANG]";

    pub const FILES: &str = "Extracts, folders of them, or workspaces";
    pub const SETTINGS: &str = "A settings file, as the page or `milepost inspect` saves it";
    pub const DATE_ORDER: &str = "For files whose own dates don't settle it";
    pub const DECIMAL: &str = "For files whose own numbers don't settle it";
    pub const ENCODING: &str =
        "For text that isn't UTF-8, such as windows-1252 or gbk [default: a guess]";
    pub const TIME_ZONE: &str =
        "The zone whose days UTC times are booked on, such as Asia/Shanghai or +08:00";
    pub const AMOUNT: &str = "The column that is the value of a line or an order, as it stands";
    pub const LINE_AMOUNT: &str =
        "The column that is each line's value, even if an order's lines all have the same";
    pub const ORDER_AMOUNT: &str = "The column that is each order's value, and counts once for it";
    pub const UNIT_PRICE: &str =
        "The column that gives the amount, times the quantity and less any discount";
    pub const ACCEPT: &str = "Keep the proposed roles and process, instead of asking about them";

    pub const OUT: &str = "The folder for the tables";
    pub const REPORT: &str =
        "Also write the month's pack, as HTML or as an Excel workbook. May be repeated";
    pub const COMMENTARY: &str = "A text file, in UTF-8, for the top of the pack's first page";
    pub const TABLES: &str = "The tables to write";
    pub const PERIOD: &str = "The scorecard's month, quarter or year, such as 2025-03, 2025-Q1 or 2025. \
        Causes are searched up to its end. A fiscal year goes by the year in which it begins [default: the latest with enough in it]";
    pub const GROUP_BY: &str = "The scorecard's groups: `product`, `customer`, `path`, `status`, or a column's name [default: product]";
    pub const STRICT: &str = "Fail if any row is set aside";
    pub const AS_OF: &str =
        "Leave out later events [default: the latest event that is not after today]";
    pub const YEAR_START: &str = "The month in which balances start again [default: 1]";
    pub const CURRENCY: &str = "The currency to report, where the files have several";
    pub const WORKSPACE: &str = "Also write a workspace: all the data, the settings and the view";
    pub const PUBLISH: &str = "Also write the workspace of a published site, such as site/workspace.milepost. \
        It has no file names, no rows set aside, and no customers or attributes that the view doesn't use";
    pub const INCLUDE: &str = "Publish this too: `customer`, an attribute's name, or `path` for the statuses as written. May be repeated";

    pub const SETTINGS_OUT: &str =
        "Where to write the settings [default: milepost-settings.json, unless that exists]";

    pub const SQL_SETTINGS: &str =
        "A settings file, as `milepost inspect` writes it for a sample of the table";
    pub const SQL_TABLE: &str =
        "The table or view of events or of milestone dates, such as sales.order_events";
    pub const SQL_PREFIX: &str =
        "What the names of the tables that the script makes start with, such as reports.orders_";
    pub const SQL_PERIODIC: &str = "Write the periodic load, which follows a full one";
}

pub const NO_DATA_FILE: &str = "there is no data file among those given";
pub const NO_CLOCK: &str = "the clock is not set";
pub const IS_A_FOLDER: &str = "it is a folder";
pub const WRITER_STOPPED: &str = "the writer stopped";
pub const UTC_ASSUMED: &str = "Some times are in UTC, and are booked on UTC's days. Pass --time-zone to book them in your time zone.";

pub fn reading(name: &str) -> String {
    format!("Reading {name}")
}

pub fn writing(name: &str) -> String {
    format!("Writing {name}")
}

pub fn cannot_open(path: &Path) -> String {
    format!("{} can't be opened", path.display())
}

pub fn cannot_write(path: &Path) -> String {
    format!("{} can't be written", path.display())
}

pub fn not_from_this_build(folder: &Path, files: &[String]) -> String {
    format!("Also in {}, and not from this build: {}.", folder.display(), list(files))
}

pub fn failure(failure: &Failure) -> String {
    format!(
        "{} can't be read: {}",
        messages::failure_subject(failure),
        messages::failure_cause(failure)
    )
}

/// The question, and what on the command line answers it.
pub fn question(question: &Question) -> String {
    let remedy = match question {
        Question::DateOrder(_) => "Pass --date-order dmy or --date-order mdy.",
        Question::DecimalMark(_) => "Pass --decimal point or --decimal comma.",
        Question::Encoding { .. } => {
            "Pass --encoding, such as --encoding windows-1252 for Excel in western Europe and the Americas."
        }
        Question::TimeZone { .. } => {
            "Pass --time-zone, such as --time-zone Asia/Shanghai, or --time-zone UTC."
        }
        Question::Columns { amount: Some(doubt), .. } if !doubt.fault.has_rivals() => {
            "Pass --accept to go on as it is. `milepost inspect` shows how the files were read."
        }
        Question::Columns { amount: Some(_), .. } => {
            "Choose a reading by its flag, or name the column with --amount or --unit-price."
        }
        Question::Process(_) => {
            "Run `milepost inspect` on the same files to see the proposed process. Pass --accept to keep it, or edit the settings file that it writes and pass that with --settings."
        }
        Question::Columns { .. } => {
            "Run `milepost inspect` on the same files, check the settings file that it writes, and pass it with --settings."
        }
        Question::Files(_) => return messages::question(question),
    };
    format!("{} {remedy}", messages::question(question))
}

/// A reading of the amount, and the flag that chooses it.
pub fn reading_of_amount(reading: &AmountReading, flag: &str) -> String {
    format!("{}: {} ({flag})", how_read::source(reading), how_read::outcome(reading))
}

pub fn no_such_column(column: &str) -> String {
    format!("no extract of orders has a column named {column}")
}

pub fn query_error(error: &QueryError) -> String {
    match error {
        QueryError::Currency(_) => format!("{} with --currency", reports::query_error(error)),
        _ => reports::query_error(error),
    }
}

pub fn script_error(error: &ScriptError) -> String {
    use ScriptError::{NoColumns, NoEntryDate, NoMapping, NoProcess};
    match error {
        NoMapping | NoColumns { .. } | NoEntryDate | NoProcess => format!(
            "{} `milepost inspect SAMPLE --settings FILE --out FILE` adds what it recognises.",
            script::error(error)
        ),
        _ => script::error(error),
    }
}

pub const NOT_A_REPORT: &str = "its name must end in .html or .xlsx";
pub const NOT_A_PERIOD: &str =
    "expected a month, quarter or year, such as 2025-03, 2025-Q1 or 2025";
pub const PERIOD_WITH_DATE_FILTER: &str = "the settings filter on order dates, which would take the place of --period: remove one of them";

pub fn unknown_group(name: &str, known: &[&str]) -> String {
    format!("--group-by names {name}, but these files can only be grouped by {}", list(known))
}

pub fn unknown_filter(dimension: &str) -> String {
    format!("the settings filter on {dimension}, which these files don't have")
}

pub fn strict(rows_set_aside: u64) -> String {
    format!("{} set aside, which --strict forbids", counted(rows_set_aside, "row"))
}

pub fn built(lines: u64, files: u64) -> String {
    format!("Built {} from {}.", counted(lines, "line"), counted(files, "file"))
}

pub fn about(label: &str, value: &str) -> String {
    format!("{label}: {value}")
}

pub fn hidden_sheet_read(name: &str) -> String {
    format!("{name}: this sheet is hidden, and was read.")
}

pub fn left_out(what: &milepost_model::left_out::LeftOut) -> String {
    format!("Left out: {}", messages::left_out(what))
}

pub const HAS_SAMPLE: &str = "These figures include the page's sample data, which is invented.";

pub fn masked(columns: &[String]) -> String {
    format!("Published as numbered stand-ins, since figures depend on it: {}.", list(columns))
}

pub fn unknown_include(name: &str, known: &[&str]) -> String {
    format!("--include {name}: these files have only {}", list(known))
}

// `milepost inspect`

pub fn settings_kept(name: &str) -> String {
    format!("{name} exists and was left as it is. Name a file to write with --out.")
}

pub fn settings_written(path: &Path) -> String {
    format!("Wrote {0}. Edit it, then pass --settings {0} to `milepost build`.", path.display())
}

pub fn file_heading(file: &FileSummary) -> String {
    format!("{}: {} ({})", file.name, terms::kind(file.mapping.kind), terms::storage(&file.format))
}

pub fn row_tally(rows: RowTally) -> String {
    let [used, repeats, skipped, set_aside] =
        [rows.used, rows.repeats, rows.skipped, rows.set_aside].map(count);
    format!(
        "{}: {used} used, {repeats} repeats, {skipped} skipped, {set_aside} set aside",
        counted(rows.read, "row")
    )
}

pub fn process(milestones: &[&str]) -> String {
    format!("Process: {}", milestones.join(" → "))
}

pub fn rows(rows: u64) -> String {
    counted(rows, "row")
}

pub fn meaning(meaning: Option<&Meaning>, is_blank: bool, is_proposed: bool) -> String {
    let meaning = match meaning {
        Some(Meaning::Milestone(key)) => key,
        Some(Meaning::Cancel) => "cancel",
        Some(Meaning::Closed) => "closed",
        Some(Meaning::Ignore) => "ignore",
        None if is_blank => "the first milestone, on a line's only event",
        None => "unknown",
    };
    if is_proposed { format!("{meaning} (proposed)") } else { meaning.to_owned() }
}

pub fn amount(rule: &AmountRule) -> String {
    format!("Amount: {}", terms::amount_rule(rule))
}

pub fn currency(currency: &CurrencyCount) -> String {
    format!("Currency: {}, {}", currency.currency, counted(currency.lines, "line"))
}

pub fn span(lines: u64, first: Day, last: Day) -> String {
    format!("{}, from {first} to {last}", counted(lines, "line"))
}

pub fn to_settle(question: &Question) -> String {
    format!("To settle: {}", messages::question(question))
}

pub fn error(cause: impl Display) -> String {
    format!("milepost: {cause}")
}
