//! What every command starts with: settings, files, and a session that has read them.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use chrono::Datelike;
use clap::{Args, ValueEnum};
use futures::executor::block_on;
use milepost_engine::{Input, Session};
use milepost_model::{
    DateOrder, Day, DecimalMark, Query, Settings,
    failure::Failure,
    inventory::Inventory,
    question::Question,
    reading::ReadError,
    reading::Unsupported,
    rival_amounts::{AmountChoice, AmountReading},
};
use milepost_words::{
    messages, reading,
    tool::{self as words, help},
};
use walkdir::WalkDir;

use crate::{
    readers::{Location, Threads},
    terminal::{printable, progress_bar},
};

#[derive(Args)]
pub struct Inputs {
    #[arg(value_name = "FILE", required = true, help = help::FILES.as_str())]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "FILE", help = help::SETTINGS.as_str())]
    settings: Option<PathBuf>,
    #[arg(long, help = help::DATE_ORDER.as_str())]
    date_order: Option<DateOrderFlag>,
    #[arg(long, help = help::DECIMAL.as_str())]
    decimal: Option<DecimalFlag>,
    #[arg(long, value_name = "LABEL", help = help::ENCODING.as_str())]
    encoding: Option<String>,
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true, help = help::TIME_ZONE.as_str())]
    time_zone: Option<String>,
    #[arg(long, value_name = "COLUMN", group = "value", help = help::AMOUNT.as_str())]
    amount: Option<String>,
    #[arg(long, value_name = "COLUMN", group = "value", help = help::LINE_AMOUNT.as_str())]
    line_amount: Option<String>,
    #[arg(long, value_name = "COLUMN", group = "value", help = help::ORDER_AMOUNT.as_str())]
    order_amount: Option<String>,
    #[arg(long, value_name = "COLUMN", group = "value", help = help::UNIT_PRICE.as_str())]
    unit_price: Option<String>,
    #[arg(long, help = help::ACCEPT.as_str())]
    accept: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum DateOrderFlag {
    Dmy,
    Mdy,
    Ymd,
}

#[derive(Clone, Copy, ValueEnum)]
enum DecimalFlag {
    Point,
    Comma,
}

impl Inputs {
    pub fn has_settings(&self) -> bool {
        self.settings.is_some()
    }

    /// Whether this file was named as one to read.
    pub fn names(&self, file: &Path) -> bool {
        self.files.iter().any(|input| same_file::is_same_file(input, file).unwrap_or(false))
    }

    /// Fails if any file can't be read. The session may still have questions.
    pub fn load(&self) -> Result<(Session<Location>, Query)> {
        let (settings, query) = self.settings()?;
        let inputs =
            self.files.iter().map(|path| list(path).with_context(|| words::cannot_open(path)));
        let inputs = inputs.collect::<Result<Vec<_>>>()?.concat();
        let now = chrono::Local::now();
        let today = Day::from_ymd(now.year(), now.month(), now.day()).context(words::NO_CLOCK)?;

        let (mut session, threads, bar) =
            (Session::new(today, settings, None), Threads::start()?, progress_bar());
        let progress = |name: &str, done: f64| {
            bar.set_message(words::reading(&printable(name)));
            bar.set_position((done * 1000.0) as u64);
        };
        let failures = block_on(session.load(&threads, inputs, &[], &progress));
        bar.finish_and_clear();
        // An empty file holds nothing to lose, and a folder may have a PDF or the like beside its tables.
        let has_others = !session.inventory().files.is_empty();
        let is_named = |name: &str| self.files.iter().any(|path| path.ends_with(name));
        let is_no_table = |it: &Failure| match it {
            Failure::Unreadable { error: ReadError::Empty, .. } => true,
            Failure::Unreadable { error: ReadError::Unsupported(kind), name } => {
                matches!(kind, Unsupported::Pdf | Unsupported::Image | Unsupported::Json)
                    && !is_named(name)
            }
            _ => false,
        };
        let (passed_over, failures): (Vec<_>, Vec<_>) =
            failures.into_iter().partition(|it| has_others && is_no_table(it));
        refuse_any(&failures)?;
        passed_over.iter().for_each(|it| eprintln!("{}", printable(&words::failure(it))));
        let saved = session.inventory().arrival.view.filter(|_| self.settings.is_none());
        self.answer(&mut session, &threads)?;
        Ok((session, saved.unwrap_or(query)))
    }

    /// Applies the flags that can only be understood once the files' columns are known.
    fn answer(&self, session: &mut Session<Location>, threads: &Threads) -> Result<()> {
        let apply = |session: &mut Session<Location>, settings| {
            refuse_any(&block_on(session.apply(threads, settings, &|_, _| {})))
        };
        let choices = [
            self.amount.clone().map(AmountChoice::Amount),
            self.line_amount.clone().map(AmountChoice::LineAmount),
            self.order_amount.clone().map(AmountChoice::OrderAmount),
            self.unit_price.clone().map(AmountChoice::UnitPrice),
        ];
        if let Some(choice) = choices.into_iter().flatten().next() {
            let settings = session.settings_choosing(&choice);
            apply(session, settings.with_context(|| words::no_such_column(choice.column()))?)?;
        }
        if self.accept {
            let Inventory { settings, process, questions, .. } = session.inventory();
            if questions.iter().any(|question| matches!(question, Question::Process(_))) {
                apply(session, Settings { process: Some(process), ..settings })?;
            }
            if session.inventory().questions.iter().any(Question::is_about_amount) {
                apply(session, session.settings_keeping_roles())?;
            }
        }
        Ok(())
    }

    fn settings(&self) -> Result<(Settings, Query)> {
        let (mut settings, query) =
            self.settings.as_deref().map_or(Ok(Default::default()), read_settings)?;
        if let Some(flag) = self.date_order {
            settings.date_order = Some(match flag {
                DateOrderFlag::Dmy => DateOrder::Dmy,
                DateOrderFlag::Mdy => DateOrder::Mdy,
                DateOrderFlag::Ymd => DateOrder::Ymd,
            });
            settings.mappings.iter_mut().for_each(|mapping| mapping.date_order = None);
        }
        if let Some(flag) = self.decimal {
            settings.decimal_mark = Some(if matches!(flag, DecimalFlag::Point) {
                DecimalMark::Point
            } else {
                DecimalMark::Comma
            });
            settings.mappings.iter_mut().for_each(|mapping| mapping.decimal_mark = None);
        }
        if let Some(label) = self.encoding.clone() {
            (settings.encoding, settings.encodings) = (Some(label), Default::default());
        }
        settings.time_zone = self.time_zone.clone().or(settings.time_zone);
        // A mistyped name is refused even if no file turns out to need it.
        if let Some(label) =
            settings.encoding.clone().filter(|label| !milepost_ingest::is_known_encoding(label))
        {
            bail!(reading::error(&ReadError::UnknownEncoding { label }));
        }
        if let Some(name) =
            settings.time_zone.clone().filter(|name| !milepost_ingest::is_known_time_zone(name))
        {
            bail!(reading::error(&ReadError::UnknownTimeZone { name }));
        }
        Ok((settings, query))
    }
}

fn refuse_any(failures: &[Failure]) -> Result<()> {
    let lines: Vec<_> = failures.iter().map(words::failure).collect();
    ensure!(lines.is_empty(), lines.join("\n"));
    Ok(())
}

/// The reading of the amount that is in force, and then its rivals.
pub fn amount_readings(session: &Session<Location>, query: &Query) -> Result<Vec<AmountReading>> {
    Ok(block_on(session.amount_readings(&Threads::start()?, query.currency.as_deref())))
}

/// The open questions, with the answers that can be listed.
pub fn questions(session: &Session<Location>, query: &Query) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for question in &session.inventory().questions {
        lines.push(words::question(question));
        if question.is_about_amount() {
            let readings = amount_readings(session, query)?;
            lines.extend(readings.iter().map(|it| format!("  {}", reading_with_flag(it))));
        }
    }
    Ok(lines)
}

pub fn read_settings(path: &Path) -> Result<(Settings, Query)> {
    let read = || {
        Settings::from_file(&fs::read_to_string(path)?)
            .map_err(|error| anyhow!(messages::settings_error(&error)))
    };
    read().with_context(|| path.display().to_string())
}

/// A file, or the files under a folder.
fn list(root: &Path) -> Result<Vec<Input<Location>>> {
    let kind = fs::metadata(root)?.file_type();
    if !kind.is_dir() && !kind.is_file() {
        let bytes = fs::read(root)?;
        return Ok(vec![Input {
            path: root.display().to_string(),
            bytes: bytes.len() as u64,
            file: Location::Memory(Arc::new(bytes)),
        }]);
    }
    let mut inputs = Vec::new();
    for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let (size, path) = (entry.metadata()?.len(), entry.into_path());
            let name = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            inputs.push(Input { path: name, bytes: size, file: Location::Disk { path, size } });
        }
    }
    Ok(inputs)
}

/// A reading of the amount, and the flag that chooses it.
pub fn reading_with_flag(reading: &AmountReading) -> String {
    let quoted = |column: &str| format!("'{}'", column.replace('\'', r"'\''"));
    let flag = match &reading.choice {
        None => "--accept".into(),
        Some(AmountChoice::Amount(column)) => format!("--amount {}", quoted(column)),
        Some(AmountChoice::LineAmount(column)) => format!("--line-amount {}", quoted(column)),
        Some(AmountChoice::OrderAmount(column)) => format!("--order-amount {}", quoted(column)),
        Some(AmountChoice::UnitPrice(column)) => format!("--unit-price {}", quoted(column)),
    };
    words::reading_of_amount(reading, &flag)
}
