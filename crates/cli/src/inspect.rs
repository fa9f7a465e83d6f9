//! `milepost inspect`

use std::{
    fmt::Write as _,
    fs,
    io::{self, Write as _},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::Args;
use milepost_model::{
    inventory::{FileSummary, Inventory},
    rival_amounts::AmountReading,
};
use milepost_words::{
    choices, how_read, messages, terms,
    tool::{self as words, help},
};
use unicode_width::UnicodeWidthStr;

use crate::{
    load::{self, Inputs},
    terminal::{padded, printable},
};

const LABEL_WIDTH: usize = 10;

const DEFAULT_NAME: &str = "milepost-settings.json";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    #[arg(long, value_name = "FILE", help = help::SETTINGS_OUT.as_str())]
    out: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (session, query) = arguments.inputs.load()?;
    let inventory = session.inventory();
    let mut text = describe(&inventory)?;
    describe_amounts(&mut text, &inventory, &load::amount_readings(&session, &query)?)?;

    let mut settings = inventory.settings.clone();
    inventory.files.iter().for_each(|file| settings.set_mapping(file.mapping.clone()));
    if !inventory.process.milestones.is_empty() {
        settings.process = Some(inventory.process.clone());
    }
    let path = arguments.out.clone().unwrap_or(DEFAULT_NAME.into());
    if arguments.out.is_none() && path.exists() {
        writeln!(text, "\n{}", words::settings_kept(DEFAULT_NAME))?;
    } else {
        fs::write(&path, settings.to_file(&query)).with_context(|| words::cannot_write(&path))?;
        writeln!(text, "\n{}", words::settings_written(&path))?;
    }
    match io::stdout().write_all(printable(&text).as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn describe(inventory: &Inventory) -> Result<String> {
    let mut text = String::new();
    inventory.files.iter().try_for_each(|file| describe_file(&mut text, file))?;
    let process = &inventory.process;
    let names: Vec<&str> =
        process.milestones.iter().map(|milestone| milestone.name.as_str()).collect();
    if !names.is_empty() {
        writeln!(text, "{}", words::process(&names))?;
    }
    for status in &inventory.statuses {
        let meaning = process.statuses.get(&status.status);
        let meaning = words::meaning(
            meaning,
            status.status.is_empty(),
            status.meaning.is_none() && meaning.is_some(),
        );
        let name = status.name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
        let written = format!("\"{}\"{name}", status.status);
        let rows = words::rows(status.rows);
        let indent = " ".repeat(12_usize.saturating_sub(rows.width()));
        writeln!(text, "  {} {indent}{rows}  {meaning}", padded(&written, 28))?;
    }
    let lines = (inventory.amount_rule.iter().map(words::amount))
        .chain(inventory.currencies.iter().map(words::currency))
        .chain(inventory.span.map(|(first, last)| words::span(inventory.lines, first, last)))
        .chain(inventory.left_out.iter().map(words::left_out))
        .chain(inventory.questions.iter().map(words::to_settle));
    text.extend(lines.map(|line| line + "\n"));
    let choices = choices::all(inventory);
    if !choices.is_empty() {
        writeln!(text, "\n{}", how_read::TITLE)?;
        choices.iter().try_for_each(|(label, choice)| {
            writeln!(text, "  {}{choice}", padded(label, LABEL_WIDTH))
        })?;
    }
    Ok(text)
}

fn describe_amounts(
    text: &mut String,
    inventory: &Inventory,
    readings: &[AmountReading],
) -> std::fmt::Result {
    let is_asked = !inventory.questions.is_empty();
    for reading in readings.iter().filter(|it| is_asked || it.rule.is_some()) {
        let (label, line) = match reading.choice {
            _ if is_asked => ("", load::reading_with_flag(reading)),
            None => (how_read::NET_SALES.as_str(), how_read::net_sales(reading)),
            Some(_) => (how_read::RIVALS.as_str(), load::reading_with_flag(reading)),
        };
        writeln!(text, "  {}{line}", padded(label, LABEL_WIDTH))?;
    }
    Ok(())
}

fn describe_file(text: &mut String, file: &FileSummary) -> std::fmt::Result {
    writeln!(text, "{}", words::file_heading(file))?;
    if let Some(rows) = file.rows {
        writeln!(text, "  {}", words::row_tally(rows))?;
    }
    let columns = &file.mapping.columns;
    let width = columns.iter().map(|column| column.name.width()).max().unwrap_or(0).min(40);
    for (column, preview) in columns.iter().zip(&file.previews) {
        let example = preview
            .cells
            .iter()
            .find_map(|cell| cell.read.clone().ok().filter(|read| !read.is_empty()));
        let detail =
            preview.note.as_ref().map(messages::unused_column).or(example).unwrap_or_default();
        let role = terms::role_in_form(&column.role, column.form);
        let (name, role) = (padded(&column.name, width), padded(&role, 20));
        let line = format!("  {name}  {role}  {}", detail.replace('\n', " "));
        writeln!(text, "{}", line.trim_end())?;
    }
    writeln!(text)
}
