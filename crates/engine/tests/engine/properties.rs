//! How a table's rows are spread over files, and how lines are built, changes no export.

use milepost_engine::BuildOptions;
use milepost_model::{Day, Settings};

use crate::{
    shapes::{
        self, Book, Dice, Table,
        book::{DAYS, ORIGIN},
        rearrange::Cut,
        table::File,
    },
    support::App,
};

/// One way to hand a book's rows to the engine.
struct Trial {
    name: String,
    /// The files of each load.
    loads: Vec<Vec<File>>,
    options: BuildOptions,
}

impl Trial {
    fn new(name: impl Into<String>, files: impl IntoIterator<Item = File>) -> Trial {
        let loads = vec![files.into_iter().collect()];
        Trial { name: name.into(), loads, options: BuildOptions::default() }
    }

    /// This trial, and its files again with a load for each, in any order.
    fn and_one_at_a_time(self, dice: &mut Dice) -> [Trial; 2] {
        let mut loads: Vec<_> = self.loads.concat().into_iter().map(|file| vec![file]).collect();
        dice.shuffle(&mut loads);
        [Trial { name: format!("{}, one at a time", self.name), loads, ..self }, self]
    }

    fn run(&self) -> App {
        let mut app = App::new(Settings::default());
        app.session = app.session.with_build_options(self.options);
        for files in &self.loads {
            let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text)).collect();
            assert_eq!(app.add(&files), [], "{}", self.name);
        }
        app
    }
}

/// Fails with every trial whose exports differ from those of the book's tables, a file each.
fn assert_no_export_changes(trials: impl Fn(&Book, &[Table], &mut Dice) -> Vec<Trial>) {
    let mut faults = Vec::new();
    for (book, mut dice) in shapes::books() {
        let tables = book.tables();
        let expected = Trial::new("whole", tables.iter().map(Table::file)).run().figures();
        for trial in trials(&book, &tables, &mut dice) {
            let app = trial.run();
            let fault = match app.session.viewer() {
                Ok(_) => shapes::first_difference(&expected, &app.figures()),
                Err(_) => Some(format!("nothing is built: {}", app.question())),
            };
            faults.extend(fault.map(|fault| format!("{}, {}: {fault}", book.title(), trial.name)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn plain_files(pieces: Vec<Table>) -> impl Iterator<Item = File> {
    let file = |(piece, n): (Table, u32)| piece.file_at(format!("{}_{n}.csv", piece.name));
    pieces.into_iter().zip(9..).map(file)
}

fn part_files(pieces: Vec<Table>) -> impl Iterator<Item = File> {
    let file = |(piece, n): (Table, u32)| piece.file_at(format!("{}/part-{n:05}.csv", piece.name));
    pieces.into_iter().zip(0..).map(file)
}

/// Each table beside a copy of some of its rows, under names that sort before and after its own.
fn with_copies(tables: &[Table], dice: &mut Dice, save: fn(&Table) -> Table) -> Vec<Trial> {
    let names = [("a copy of ", ""), ("", " (1)")];
    let trial = |((before, after), cut): ((&str, &str), Cut)| {
        let files = tables.iter().flat_map(|table| {
            let pieces = table.extracts(cut, dice);
            let copy = save(&pieces[pieces.len() / 2]);
            [table.file(), copy.file_at(format!("{before}{}{after}.csv", table.name))]
        });
        Trial::new(format!("{cut:?} rows in \"{before}…{after}\""), files)
    };
    names.into_iter().flat_map(|name| Cut::ALL.map(|cut| (name, cut))).map(trial).collect()
}

#[test]
fn splitting_among_plain_files_changes_no_export() {
    assert_no_export_changes(|_, tables, dice| {
        let trials = |cut| {
            let files = tables.iter().flat_map(|table| plain_files(table.extracts(cut, dice)));
            Trial::new(format!("{cut:?}"), files).and_one_at_a_time(dice)
        };
        Cut::ALL.into_iter().flat_map(trials).collect()
    });
}

#[test]
fn splitting_among_parts_changes_no_export() {
    assert_no_export_changes(|_, tables, dice| {
        let trials = |cut| {
            let files = tables.iter().flat_map(|table| part_files(table.parts(cut, dice)));
            Trial::new(format!("{cut:?}"), files).and_one_at_a_time(dice)
        };
        Cut::ALL.into_iter().flat_map(trials).collect()
    });
}

#[test]
fn splitting_among_partitions_changes_no_export() {
    assert_no_export_changes(|_, tables, dice| {
        let by = |columns: &[&str]| {
            let files = tables.iter().flat_map(|table| table.partitions(columns));
            Trial::new(format!("by {columns:?}"), files)
        };
        let mut trials = vec![by(&["channel", "category", "region"]), by(&["channel", "quantity"])];
        trials.extend(by(&["order_status"]).and_one_at_a_time(dice));
        trials
    });
}

#[test]
fn reordering_columns_changes_no_export() {
    assert_no_export_changes(|_, tables, dice| {
        let in_all = tables.iter().map(|table| table.with_shuffled_columns(dice).file());
        let in_all = Trial::new("in all files", in_all);
        let in_one = tables.iter().flat_map(|table| {
            let mut pieces = table.extracts(Cut::Random, dice);
            let at = dice.below(pieces.len());
            pieces[at] = pieces[at].with_shuffled_columns(dice);
            plain_files(pieces)
        });
        vec![in_all, Trial::new("in one file", in_one)]
    });
}

#[test]
fn a_copy_of_some_rows_changes_no_export() {
    assert_no_export_changes(|_, tables, dice| with_copies(tables, dice, Table::clone));
}

#[test]
fn a_copy_saved_by_excel_changes_no_export() {
    assert_no_export_changes(|_, tables, dice| with_copies(tables, dice, Table::as_excel_saves_it));
}

#[test]
fn a_copy_with_new_row_ids_changes_no_export() {
    assert_no_export_changes(|book, tables, dice| match book.shape.has_ids {
        true => with_copies(tables, dice, Table::renumbered),
        false => Vec::new(),
    });
}

#[test]
fn an_older_extract_whose_figures_were_since_corrected_changes_no_export() {
    assert_no_export_changes(|book, tables, dice| {
        let older = book.until(Day(ORIGIN.0 + DAYS / 2)).uncorrected(dice).tables();
        let files = tables.iter().zip(older).flat_map(|(new, old)| {
            // Dates outweigh a misleading name. Without them, the name is all there is to go by.
            let is_dated = new.position("order_status").is_some();
            let (old_week, new_week) = if is_dated { (10, 9) } else { (9, 10) };
            let path = |week| format!("{} week{week}.csv", new.name);
            [old.file_at(path(old_week)), new.file_at(path(new_week))]
        });
        Trial::new("beside the newer", files).and_one_at_a_time(dice).into()
    });
}

#[test]
fn the_general_path_and_small_partitions_change_no_export() {
    assert_no_export_changes(|_, tables, _| {
        let trial = |(fast_path, orders_per_partition)| {
            let options = BuildOptions { fast_path, orders_per_partition };
            Trial { options, ..Trial::new(format!("{options:?}"), tables.iter().map(Table::file)) }
        };
        [(false, u32::MAX), (true, 1), (false, 5)].map(trial).into()
    });
}
