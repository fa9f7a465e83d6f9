//! What has to be asked about files before a plan can be made.

use std::{collections::BTreeSet, mem::discriminant};

use foldhash::{HashMap, HashSet};
use milepost_ingest::{
    evidence::{Instants, Verdict},
    numbers,
};
use milepost_model::{
    Settings, TableId, ValueType,
    question::{Ambiguity, CellAt, FilesFault, Question},
    report::quality::Cause,
};
use milepost_store::file_rows::FileRows;

use super::{
    file::{Content, LoadedFile},
    spelling::{Proofs, Spelling},
};

/// One answer serves all the files of a table, so each kind of question is asked once for it.
pub fn questions<F>(files: &[LoadedFile<F>], settings: &Settings) -> Vec<Question> {
    let (dates, numbers) = (
        Proofs::<milepost_model::DateOrder>::among(files),
        Proofs::<milepost_model::DecimalMark>::among(files),
    );
    let usable: BTreeSet<TableId> = files
        .iter()
        .filter(|it| it.rows().is_some_and(|rows| rows.stored.tally.used > 0))
        .map(|it| it.table)
        .collect();
    let mut instants: HashMap<TableId, Instants> = HashMap::default();
    for (file, rows) in files.iter().filter_map(|file| Some((file, file.rows()?))) {
        instants.entry(file.table).or_default().add(rows.instants);
    }

    let about = |file: &LoadedFile<F>| {
        if let Content::Lacks(missing) = &file.content {
            return Some(Question::Columns {
                file: file.id,
                name: file.place.name.clone(),
                missing: missing.clone(),
                amount: None,
            });
        }
        let rows = &file.rows().filter(|_| !file.is_restored())?.stored;
        unreadable_by_encoding(file, rows)
            .or_else(|| open_spelling(file, &dates, settings).map(Question::DateOrder))
            .or_else(|| open_spelling(file, &numbers, settings).map(Question::DecimalMark))
            // A part with one bad row is no worse than that row in a larger file.
            .or_else(|| {
                no_usable_row(file, rows)
                    .filter(|_| !file.place.is_part || !usable.contains(&file.table))
            })
            .or_else(|| {
                let minutes_east = local_midnight(instants[&file.table])
                    .filter(|_| settings.time_zone.is_none())?;
                Some(Question::TimeZone {
                    file: file.id,
                    name: file.place.name.clone(),
                    minutes_east,
                })
            })
    };
    let mut asked = HashSet::default();
    let questions = files.iter().filter_map(|file| Some((file.table, about(file)?)));
    questions
        .filter(|(table, question)| asked.insert((*table, discriminant(question))))
        .map(|it| it.1)
        .collect()
}

fn cell_at<F>(file: &LoadedFile<F>, row: u64, column: Option<usize>, value: &str) -> CellAt {
    let column = column.map(|at| file.sample.names[at].clone()).unwrap_or_default();
    CellAt { file: file.id, name: file.place.name.clone(), row, column, value: value.to_owned() }
}

fn open_spelling<F, S: Spelling>(
    file: &LoadedFile<F>,
    proofs: &Proofs<S>,
    settings: &Settings,
) -> Option<Ambiguity> {
    let Verdict::Open { witness, mixed } = S::verdict(file.rows()?) else { return None };
    let cell = cell_at(
        file,
        file.sample.rows_above + witness.position + 1,
        Some(witness.column),
        &witness.value,
    );
    proofs.answer(file, settings).is_none().then_some(Ambiguity { cell, mixed: *mixed })
}

fn no_usable_row<F>(file: &LoadedFile<F>, rows: &FileRows) -> Option<Question> {
    let (row, problem, value) = rows.problems().next().filter(|_| rows.tally.used == 0)?;
    let first = cell_at(file, row, problem.column.map(usize::from), value);
    Some(Question::Files(FilesFault::NoUsableRow { first, cause: problem.cause }))
}

/// Where the encoding is a guess, and numbers or dates fail for the signs beside their digits: `£`
/// is `Ł` in the wrong one.
fn unreadable_by_encoding<F>(file: &LoadedFile<F>, rows: &FileRows) -> Option<Question> {
    let guessed = file.storage.encoding.clone().filter(|name| !name.starts_with("UTF"))?;
    file.origin.as_ref().filter(|origin| origin.encoding.is_none())?;
    let is_garbled = |cause: Cause, column: usize, value: &str| {
        let ascii: String = value.chars().filter(char::is_ascii).collect();
        let would_read = match (cause, rows.mapping.columns[column].role.value_type()) {
            (Cause::NotANumber, ValueType::Number) => {
                numbers::parse(ascii.trim().as_bytes()).is_some()
            }
            (Cause::NotADate, ValueType::Time) => {
                ascii.bytes().filter(u8::is_ascii_digit).count() >= 3
            }
            _ => false,
        };
        ascii.len() < value.len() && would_read
    };
    let mut garbled = rows.problems().filter(|(_, problem, value)| {
        problem.column.is_some_and(|at| is_garbled(problem.cause, at.into(), value))
    });
    let (row, problem, value) = garbled.next()?;
    let is_common = (garbled.count() as u64 + 1) * 50 > rows.tally.read;
    is_common.then(|| Question::Encoding {
        cell: cell_at(file, row, problem.column.map(usize::from), value),
        guessed,
    })
}

/// The offset at which all these times are the next day's midnight. Dates that a system stored as
/// instants look like that, and read in UTC each would be a day early.
fn local_midnight(instants: Instants) -> Option<u32> {
    const HALF_HOUR_ZONES: [u32; 7] = [210, 270, 330, 345, 390, 570, 630];
    let (least, greatest) = instants.utc_seconds.filter(|_| instants.in_utc == instants.count)?;
    let minutes_east = (86_400 - greatest) / 60;
    let is_zone = greatest % 60 == 0
        && minutes_east <= 11 * 60
        && (minutes_east % 60 == 0 || HALF_HOUR_ZONES.contains(&minutes_east));
    // Summer time moves them by an hour, but so few times could be an hour apart by chance.
    let are_one_time = least == greatest || greatest - least == 3600 && instants.count >= 20;
    (is_zone && are_one_time).then_some(minutes_east)
}
