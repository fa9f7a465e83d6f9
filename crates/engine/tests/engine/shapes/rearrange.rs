//! Other ways to hold the same rows.

use std::collections::BTreeMap;

use milepost_model::Day;

use super::{
    Dice, Table,
    table::{File, Row},
};

#[derive(Debug, Clone, Copy)]
pub enum Cut {
    /// Runs of neighbouring rows. The last is a single row, as a day's file may be.
    Contiguous,
    Random,
}

impl Cut {
    pub const ALL: [Cut; 2] = [Cut::Contiguous, Cut::Random];

    /// For each row, which of up to three pieces it goes to.
    fn places(self, rows: usize, dice: &mut Dice) -> Vec<usize> {
        let second_from = 1 + dice.below(rows - 2);
        let place = |at: usize| match self {
            Cut::Contiguous => usize::from(at >= second_from) + usize::from(at == rows - 1),
            Cut::Random => dice.pick(&[0, 0, 0, 1, 1, 2]),
        };
        (0..rows).map(place).collect()
    }
}

impl Table {
    /// Pieces of one extract, which may part any two rows.
    pub fn parts(&self, cut: Cut, dice: &mut Dice) -> Vec<Table> {
        self.grouped(cut.places(self.rows.len(), dice)).into_values().collect()
    }

    /// Separate extracts. A family stays together, since nothing could tell its rows from versions.
    pub fn extracts(&self, cut: Cut, dice: &mut Dice) -> Vec<Table> {
        let places = self.rows.iter().zip(cut.places(self.rows.len(), dice));
        let of_family: BTreeMap<_, _> = places.map(|(row, place)| (&row.family, place)).collect();
        self.grouped(self.rows.iter().map(|row| of_family[&row.family])).into_values().collect()
    }

    /// A folder with a level of `key=value` folders for each of these columns that the table has.
    /// The files themselves lack those columns.
    pub fn partitions(&self, columns: &[&str]) -> Vec<File> {
        let keys: Vec<usize> = columns.iter().filter_map(|column| self.position(column)).collect();
        let others: Vec<usize> = (0..self.header.len()).filter(|at| !keys.contains(at)).collect();
        let path = |row: &Row| {
            let folder = |&at: &usize| format!("{}={}/", self.header[at], row.cells[at]);
            format!("{}/{}part-00000.csv", self.name, keys.iter().map(folder).collect::<String>())
        };
        let partitions = self.grouped(self.rows.iter().map(path)).into_iter();
        partitions.map(|(path, rows)| rows.with_columns(&others).file_at(path)).collect()
    }

    pub fn with_shuffled_columns(&self, dice: &mut Dice) -> Table {
        let mut positions: Vec<usize> = (0..self.header.len()).collect();
        dice.shuffle(&mut positions);
        if positions.is_sorted() {
            positions.reverse();
        }
        self.with_columns(&positions)
    }

    /// Dates are month first, and times have lost their seconds.
    pub fn as_excel_saves_it(&self) -> Table {
        let mut table = self.clone();
        for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
            let Some(Ok(day)) = cell.get(..10).map(str::parse::<Day>) else { continue };
            let (year, month, day) = day.ymd();
            let time = cell.get(11..16).map(|time| time.strip_prefix('0').unwrap_or(time));
            *cell = format!("{month}/{day}/{year} {}", time.unwrap_or("")).trim_end().into();
        }
        table
    }

    /// Row ids start again from 1, as where an export numbers its own rows.
    pub fn renumbered(&self) -> Table {
        let (mut table, mut ids) = (self.clone(), BTreeMap::new());
        let Some(at) = self.position("id") else { return table };
        for row in &mut table.rows {
            let next = ids.len() + 1;
            row.cells[at] = ids.entry(row.cells[at].clone()).or_insert(next).to_string();
        }
        table
    }

    /// `keys` has one for each row.
    fn grouped<K: Ord>(&self, keys: impl IntoIterator<Item = K>) -> BTreeMap<K, Table> {
        let mut groups = BTreeMap::new();
        for (row, key) in self.rows.iter().zip(keys) {
            let group = groups.entry(key).or_insert_with(|| self.with_rows(Vec::new()));
            group.rows.push(row.clone());
        }
        groups
    }
}
