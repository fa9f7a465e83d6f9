//! Writes the Spark SQL that builds Milepost's tables from a table of events, or from one with a
//! date column for each milestone. The SQL itself is in `templates/`, and must give what the engine gives: `tests/spark` compares them.

mod columns;
mod figures;
mod quote;
mod template;

use milepost_model::{
    Kind, Mapping, Query, Role, Settings, protocol::SparkScript, script::ScriptError,
};

use self::template::Values;

pub const DEFAULT_PREFIX: &str = SparkScript::DEFAULT_PREFIX;

/// The tables that a script drops and makes.
const TABLES: &str = "snapshot monthly_sales balances lags problems lines watermark events \
    due_orders next_problems next_lines next_watermark";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Load {
    Full,
    /// Rebuilds only the orders that have rows past the entry-date watermark.
    Periodic,
}

#[derive(Debug, Clone, Copy)]
pub struct Job<'a> {
    pub table: &'a str,
    pub prefix: &'a str,
    pub load: Load,
}

/// `settings` must hold the source table's mapping, and the process with its statuses.
pub fn script(settings: &Settings, query: &Query, job: Job) -> Result<String, ScriptError> {
    let mapping = source_mapping(settings, job.load)?;
    let has_events = mapping.kind == Kind::Events;
    let process = (settings.process.as_ref())
        .filter(|process| !process.milestones.is_empty())
        .filter(|process| !process.statuses.is_empty() || !has_events)
        .ok_or(ScriptError::NoProcess)?;
    let milestones = figures::milestones(mapping, process);

    let (mut values, mut refused) = (Values::default(), columns::refused(mapping).collect());
    name_tables(job, &mut values)?;
    columns::describe(mapping, settings, &milestones, &mut values);
    figures::describe_statuses(process, &milestones, &mut values);
    figures::describe_snapshot(mapping, &milestones, &mut values, &mut refused);
    figures::describe_view(mapping, query, &milestones, &mut values, &mut refused);
    figures::describe_lags(settings, query, &milestones, &mut values, &mut refused);
    if !refused.is_empty() {
        return Err(ScriptError::Unsupported { settings: refused });
    }

    // A periodic load may only add to lines that were built in the same way.
    let read = include_str!("templates/read.sql");
    let (rows, lines) = match has_events {
        true => (include_str!("templates/events.sql"), include_str!("templates/lines.sql")),
        false => {
            (include_str!("templates/records.sql"), include_str!("templates/record_lines.sql"))
        }
    };
    let (problems, keep) =
        (include_str!("templates/problems.sql"), include_str!("templates/keep_lines.sql"));
    let lines = &[rows, problems, lines, keep].concat();
    values.set("fingerprint", &fingerprint(&(values.fill(read) + &values.fill(lines))));
    let (name, due) = match job.load {
        Load::Full => ("full", include_str!("templates/full.sql")),
        Load::Periodic => ("periodic", include_str!("templates/periodic.sql")),
    };
    values.flag(name, true);
    let parts = [
        include_str!("templates/start.sql"),
        read,
        include_str!("templates/survey.sql"),
        due,
        lines,
        include_str!("templates/tables.sql"),
        include_str!("templates/lags.sql"),
    ];
    Ok(parts.iter().map(|part| values.fill(part)).collect())
}

fn source_mapping(settings: &Settings, load: Load) -> Result<&Mapping, ScriptError> {
    let mapping = match &settings.mappings[..] {
        [] => return Err(ScriptError::NoMapping),
        [only] if matches!(only.kind, Kind::Events | Kind::MilestoneColumns) => only,
        all => return Err(ScriptError::Layouts { mappings: all.to_vec() }),
    };
    let needed = match mapping.kind {
        Kind::Events => vec![Role::Order, Role::Status, Role::Date],
        _ => vec![Role::Order],
    };
    let roles: Vec<Role> = needed.into_iter().filter(|role| !mapping.has(role)).collect();
    if !roles.is_empty() {
        return Err(ScriptError::NoColumns { roles });
    }
    if load == Load::Periodic && !mapping.has(&Role::EntryDate) {
        return Err(ScriptError::NoEntryDate);
    }
    Ok(mapping)
}

fn name_tables(job: Job, values: &mut Values) -> Result<(), ScriptError> {
    let bad_name = |name: &str| ScriptError::TableName { name: name.into() };
    let table = quote::table(job.table).ok_or_else(|| bad_name(job.table))?;
    // The templates add each table's own name, so the prefix's last part can't be quoted.
    let first = format!("{}lines", job.prefix);
    let mut prefix = quote::table(&first).ok_or_else(|| bad_name(job.prefix))?;
    let start = (prefix.pop().and_then(|last| last.strip_suffix("lines")))
        .filter(|start| start.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_'))
        .ok_or_else(|| bad_name(job.prefix))?;
    let own_name = table[table.len() - 1];
    if TABLES.split(' ').any(|name| own_name.eq_ignore_ascii_case(&format!("{start}{name}"))) {
        return Err(ScriptError::Overwrite { table: job.table.into() });
    }
    let path = |parts: &[&str]| parts.iter().map(|part| format!("`{part}`.")).collect::<String>();
    values.set("source", path(&table).trim_end_matches('.'));
    values.set("prefix", &(path(&prefix) + start));
    Ok(())
}

/// FNV-1a, which is the same on every host.
fn fingerprint(text: &str) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}
