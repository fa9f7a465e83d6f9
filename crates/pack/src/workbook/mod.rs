//! The pack as an Excel workbook: the first page, a sheet for each table, and the definitions.

mod chart;
mod formats;
mod names;
mod sheet;

use milepost_words::{pack as said, page::format};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use self::{
    names::SheetNames,
    sheet::{Sheet, width_of},
};
use crate::{
    cell::Cell,
    document::{Document, Earlier, Headline, Section},
    palette,
    table::Table,
};

/// A section, with the name of the sheet of each of its tables.
type Placed<'d> = (&'d Section, Vec<String>);

pub fn write(document: &Document) -> Result<Vec<u8>, XlsxError> {
    let mut names = SheetNames::default();
    let (summary_name, definitions_name) =
        (names.next(said::SUMMARY), names.next(said::DEFINITIONS));
    let sections = document.sections.iter().chain([&document.tie_out]);
    let placed: Vec<Placed> = sections
        .map(|it| (it, it.tables.iter().map(|table| names.next(&table.title)).collect()))
        .collect();

    let mut book = Workbook::new();
    // The time of writing would make every pack's bytes differ.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    book.set_properties(&DocProperties::new().set_creation_datetime(&created));
    book.push_worksheet(summary(document, &summary_name, &placed)?);
    for (at, (section, names)) in placed.iter().enumerate() {
        if at == document.sections.len() {
            book.push_worksheet(definitions(document, &definitions_name)?);
        }
        for (table, name) in section.tables.iter().zip(names) {
            book.push_worksheet(table_sheet(table, name)?);
        }
    }
    book.save_to_buffer()
}

fn table_sheet(table: &Table, name: &str) -> Result<Worksheet, XlsxError> {
    let mut sheet = Sheet::new(name, table.columns.iter().map(width_of).collect())?;
    sheet.line(&table.title, &formats::title())?;
    sheet.line(&table.subtitle, &formats::muted())?;
    sheet.skip_row();
    let headings = sheet.row;
    sheet.table(table)?;
    sheet.notes(table)?;
    sheet
        .cells
        .set_freeze_panes(headings + 1, 1)?
        .set_repeat_rows(headings, headings)?
        .set_landscape();
    if let Some(chart) = chart::chart(table, name, headings) {
        // Beside a wide table it would be off the screen.
        let (row, column) = match sheet.width() <= f64::from(chart::WIDTH) {
            true => (headings + 1, table.columns.len() as u16 + 1),
            false => (sheet.row + 1, 1),
        };
        sheet.cells.insert_chart(row, column, &chart)?;
    }
    Ok(sheet.cells)
}

fn summary(document: &Document, name: &str, placed: &[Placed]) -> Result<Worksheet, XlsxError> {
    let headlines = headlines(document);
    let briefs = document.briefs.iter().filter_map(|brief| brief.table.as_ref());
    let mut widths = vec![220.0, 110.0, 110.0, 110.0];
    for table in headlines.iter().chain(briefs) {
        widths.resize(widths.len().max(table.columns.len()), 0.0);
        widths
            .iter_mut()
            .zip(&table.columns)
            .for_each(|(it, column)| *it = width_of(column).max(*it));
    }
    let mut sheet = Sheet::new(name, widths)?;
    let title = format::side_by_side([document.title.clone(), document.period.clone()]);
    sheet.line(&title, &formats::title().set_font_size(18))?;
    sheet.paragraph(&document.scope, formats::muted())?;
    let warnings = format::sentences(document.warnings.iter().cloned());
    sheet.paragraph(&warnings, Format::new().set_font_color(palette::WARN))?;
    for paragraph in &document.commentary {
        sheet.skip_row();
        sheet.paragraph(paragraph, Format::new())?;
    }
    sheet.skip_row();
    headlines.iter().try_for_each(|table| sheet.table(table))?;
    for brief in &document.briefs {
        sheet.skip_row();
        sheet.line(&brief.title, &formats::title())?;
        for (lead, text) in &brief.points {
            sheet.paragraph(
                &(lead.as_deref().map(said::lead).unwrap_or_default() + text),
                Format::new(),
            )?;
        }
        brief.table.iter().try_for_each(|table| sheet.table(table))?;
    }
    for (section, names) in placed {
        sheet.skip_row();
        sheet.line(&section.title, &formats::title())?;
        sheet.paragraph(&section.message, Format::new())?;
        for (table, name) in section.tables.iter().zip(names) {
            sheet.link(&table.title, name)?;
        }
    }
    Ok(sheet.cells)
}

fn headlines(document: &Document) -> Option<Table> {
    let name = |it: &Headline| match it.unit.is_empty() {
        true => Cell::text(&it.name),
        false => Cell::Text(said::name_with_unit(&it.name, &it.unit)),
    };
    let earlier = |cell: fn(&Earlier) -> Cell| {
        move |it: &&Headline| it.earlier.as_ref().map_or(Cell::Empty, cell)
    };
    Table::of(
        "",
        said::HEADLINE_FIGURES,
        document.headlines.iter().map(|it| (name(it), it)).collect(),
    )
    .column(&document.period, |it| it.figure.clone())
    .column(said::BEFORE, earlier(|it| it.figure.clone()))
    .column(said::CHANGE, earlier(|it| it.change.clone()))
    .column(said::COMPARED_WITH, earlier(|it| Cell::text(&it.period)))
    .column(said::NOTE, |it| if it.note.is_empty() { Cell::Empty } else { Cell::text(&it.note) })
    .finish()
}

fn definitions(document: &Document, name: &str) -> Result<Worksheet, XlsxError> {
    let rows = document.definitions.iter().map(|(term, meaning)| (Cell::text(term), meaning));
    let table =
        Table::of("", said::TERM, rows.collect()).column(said::MEANING, |it| Cell::text(it));
    let mut sheet = Sheet::new(name, vec![190.0, 720.0])?;
    sheet.line(said::DEFINITIONS, &formats::title())?;
    sheet.skip_row();
    sheet.cells.set_freeze_panes(sheet.row + 1, 0)?.set_landscape();
    table.finish().iter().try_for_each(|table| sheet.table(table))?;
    Ok(sheet.cells)
}
