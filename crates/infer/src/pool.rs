//! One sample for a table, however its rows are split among files.

use foldhash::{HashMap, HashSet};
use milepost_ingest::{dates, limits::SAMPLE_ROWS, sample::Sample};
use milepost_model::{DateOrder, Day, Form, Mapping, Role, TableId};
use milepost_stage::Place;
use milepost_vocabulary::{ideas::*, name::Name};

use crate::{profile::sampling::is_drawn, recognise::propose};

/// A file before its rows are read.
#[derive(Clone, Copy)]
pub struct FileSample<'a> {
    pub place: &'a Place,
    /// Its partition's columns come last.
    pub sample: &'a Sample,
    pub stored: Option<Stored<'a>>,
}

/// How a file that came from a workspace was read. It can't be read again.
#[derive(Clone, Copy)]
pub struct Stored<'a> {
    pub table: TableId,
    pub mapping: &'a Mapping,
}

/// What columns are matched by: `Order ID` in one file is `order_id` in another.
pub fn column_key(name: &str) -> String {
    let mut key = name.to_lowercase();
    key.retain(|c| !matches!(c, ' ' | '_' | '-'));
    key
}

/// As distinct as the names are.
pub fn column_keys(names: &[String]) -> Vec<String> {
    let keys: Vec<String> = names.iter().map(|name| column_key(name)).collect();
    let is_distinct = keys.iter().collect::<HashSet<_>>().len() == keys.len();
    if is_distinct { keys } else { names.to_vec() }
}

/// Whether two thirds of two tables' columns are the same.
pub fn have_like_columns(a: &[String], b: &[String]) -> bool {
    let (own, other) = (column_keys(a), column_keys(b));
    let shared = own.iter().filter(|key| other.contains(key)).count();
    shared * 3 >= 2 * own.len().max(other.len())
}

/// Whether a `key=value` folder holds a date.
pub fn is_date_partition(key: &str, value: &str) -> bool {
    Name::read(key).any(DATE | YEAR | MONTH | DAY | TIMESTAMP)
        || value.len() >= 8 && dates::parse(value.as_bytes()).is_some()
}

/// The columns of all the files, and their rows of the same orders. A row that several extracts
/// have is there once, or overlapping extracts would look like a history.
pub fn pooled(files: &[&FileSample]) -> Sample {
    let largest =
        files.iter().rev().max_by_key(|file| (file.sample.rows.len(), file.sample.names.len()));
    let largest = largest.expect("a table has a file");
    let export_dates = export_date_columns(largest);
    let mut pool = Sample { rows: Vec::new(), ..largest.sample.clone() };
    if let [only] = files {
        pool.rows.clone_from(&only.sample.rows);
    } else {
        pool.unusable.clear();
        let identity =
            Identity::of(&propose(&without(largest.sample, &export_dates), &largest.place.title));
        add_rows(&mut pool, files, &identity);
    }
    without(&pool, &export_dates)
}

/// The sample with only the columns whose keys are wanted.
pub fn only_columns(sample: &Sample, is_wanted: impl Fn(&String) -> bool) -> Sample {
    let keys = column_keys(&sample.names);
    let kept: Vec<usize> = (0..keys.len()).filter(|&column| is_wanted(&keys[column])).collect();
    let cells = |row: &Vec<String>| kept.iter().map(|&column| row[column].clone()).collect();
    let unusable = |(column, why): &(usize, String)| {
        Some((kept.iter().position(|it| it == column)?, why.clone()))
    };
    Sample {
        names: cells(&sample.names),
        rows: sample.rows.iter().map(cells).collect(),
        unusable: sample.unusable.iter().filter_map(unusable).collect(),
        ..*sample
    }
}

/// The sample with these columns marked as unusable, so that they get no role.
fn without(sample: &Sample, columns: &[usize]) -> Sample {
    let mut sample = sample.clone();
    sample.unusable.extend(columns.iter().map(|&column| (column, String::new())));
    sample
}

/// The partition columns such as `dt` or `snapshot_date`, where the rows have dates of their own.
fn export_date_columns(file: &FileSample) -> Vec<usize> {
    const HAPPENINGS: Ideas =
        STATUS | STATE | EVENT | ORDER | SALES | PAY | SHIP | RECEIVE | DELIVERY | INVOICE | CANCEL;
    let first = file.sample.names.len() - file.place.partition.len();
    let says_only_when = |(_, (key, value)): &(usize, &(String, String))| {
        is_date_partition(key, value) && !Name::read(key).any(HAPPENINGS)
    };
    let columns: Vec<usize> =
        (first..).zip(&file.place.partition).filter(says_only_when).map(|it| it.0).collect();
    let is_dated_without_them = || {
        let mapping = propose(&without(file.sample, &columns), &file.place.title);
        [Role::Date, Role::Month, Role::Milestone("order".into())]
            .iter()
            .any(|role| mapping.has(role))
    };
    if !columns.is_empty() && is_dated_without_them() { columns } else { Vec::new() }
}

/// The columns of the largest file that say which row is which, whatever has become of it.
struct Identity {
    /// The order or, in a list, its key.
    key: Option<usize>,
    line: Vec<usize>,
    date: Option<usize>,
}

impl Identity {
    fn of(mapping: &Mapping) -> Identity {
        let column =
            |role: &Role| mapping.position(role, Form::Key).or(mapping.position(role, Form::Value));
        let key = column(&Role::Order).or_else(|| column(&mapping.lookup_subject()?));
        let line = match key {
            Some(_) => {
                [Role::Line, Role::Product, Role::ProductName].iter().filter_map(column).collect()
            }
            None => (0..mapping.columns.len()).collect(),
        };
        let date =
            [Role::Date, Role::Milestone("order".into()), Role::Month].iter().find_map(column);
        Identity { key, line, date }
    }

    /// The same for a date however it is spelled. Which of day and month comes first isn't known yet.
    fn day_in(&self, text: &str) -> Option<(i32, u32, u32)> {
        let written = dates::parse(text.as_bytes())?;
        let stamp = written.under(DateOrder::Dmy).or(written.under(DateOrder::Mdy))??;
        let (year, month, day) = Day::ymd(stamp.day());
        let is_either = month <= 12 && day <= 12;
        Some(if is_either { (year, month.min(day), month.max(day)) } else { (year, month, day) })
    }
}

/// The pool starts with the largest file's columns, so the identity's indexes hold for it.
fn add_rows(pool: &mut Sample, files: &[&FileSample], identity: &Identity) {
    let mut keys = column_keys(&pool.names);
    let mut places = Vec::new();
    for file in files {
        let place = |(key, name): (String, &String)| {
            keys.iter().position(|known| *known == key).unwrap_or_else(|| {
                keys.push(key);
                pool.names.push(name.clone());
                keys.len() - 1
            })
        };
        let columns: Vec<usize> = column_keys(&file.sample.names)
            .into_iter()
            .zip(&file.sample.names)
            .map(place)
            .collect();
        places.push(columns);
    }
    // A column that one file can't give may still be usable in the others.
    for (column, name) in pool.names.iter().enumerate() {
        let is_usable = |(file, columns): (&&FileSample, &Vec<usize>)| {
            let own = columns.iter().position(|&place| place == column);
            own.is_some_and(|own| file.sample.unusable.iter().all(|it| it.0 != own))
        };
        if !files.iter().zip(&places).any(is_usable) {
            pool.unusable.push((column, name.clone()));
        }
    }

    let all_rows: usize = files.iter().map(|file| file.sample.rows.len()).sum();
    let one_in = all_rows.div_ceil(2 * SAMPLE_ROWS) as u64;
    let mut first_extract = HashMap::default();
    for (file, columns) in files.iter().zip(&places) {
        let dated =
            file.place.partition.iter().filter(|(key, value)| is_date_partition(key, value));
        let extract = (file.place.first_part, dated.collect::<Vec<_>>());
        let key_column = columns.iter().position(|&place| Some(place) == identity.key).unwrap_or(0);
        let mut key = "";
        for cells in &file.sample.rows {
            // A blank order number continues the order above.
            key = if cells[key_column].is_empty() { key } else { &cells[key_column] };
            if !is_drawn(key.as_bytes(), one_in) || pool.rows.len() >= 4 * SAMPLE_ROWS {
                continue;
            }
            let mut row = vec![String::new(); keys.len()];
            columns.iter().zip(cells).for_each(|(&place, cell)| row[place].clone_from(cell));
            let line: Vec<String> =
                identity.line.iter().map(|&column| row[column].clone()).collect();
            let day = identity.date.and_then(|column| identity.day_in(&row[column]));
            if *first_extract.entry((key, line, day)).or_insert_with(|| extract.clone()) == extract
            {
                pool.rows.push(row);
            }
        }
    }
}
