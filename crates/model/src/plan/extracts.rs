//! Which extract is newer than which, and what it means when two of them hold the same order.

use std::collections::BTreeMap;

use crate::Stamp;

/// An extract is what was exported at one time: a file, a sheet, or a folder of parts. Its id is
/// its index in [`Extracts::all`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExtractId(pub u32);

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Extracts {
    pub all: Vec<Extract>,
    /// By the newer extract, then the older. Pairs that aren't listed have the default.
    pub overlaps: BTreeMap<(ExtractId, ExtractId), Overlap>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Extract {
    /// Its index among the plan's tables.
    pub table: usize,
    /// The same for extracts whose rows can be versions of each other: all those of events, and
    /// otherwise those whose columns have the same roles.
    pub family: usize,
    /// Greater for a newer extract, and different for each.
    pub recency: u32,
    pub precision: Precision,
    /// Its first and last dates. Only known where its family has other extracts.
    pub span: Option<(Stamp, Stamp)>,
}

/// How finely an extract writes its times. A spreadsheet drops the seconds when it saves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    Day,
    Minute,
    #[default]
    Second,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Overlap {
    pub relation: Relation,
    /// Otherwise it is in doubt which was exported last, and a row that has got further wins.
    pub is_surely_newer: bool,
    /// The two number their rows differently, so an id says nothing between them.
    pub is_renumbered: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Relation {
    /// They are pieces of one export: rows that look alike are still different rows.
    Complements,
    /// The newer repeats or corrects some rows, and says nothing of the others.
    #[default]
    Updates,
    /// The newer holds the whole of each order that it names, so a line that it lacks is gone.
    Restates,
}

impl Extracts {
    #[inline]
    pub fn get(&self, id: ExtractId) -> &Extract {
        &self.all[id.0 as usize]
    }

    pub fn overlap(&self, newer: ExtractId, older: ExtractId) -> Overlap {
        self.overlaps.get(&(newer, older)).copied().unwrap_or_default()
    }

    /// The precision at which the times of two extracts can be compared.
    pub fn shared_precision(&self, a: ExtractId, b: ExtractId) -> Precision {
        self.get(a).precision.min(self.get(b).precision)
    }
}

impl Precision {
    /// Whether two stamps can be one moment, of which one was cut or rounded to this precision.
    pub fn equates(self, a: Stamp, b: Stamp) -> bool {
        let seconds_apart = a.seconds_until(b).unsigned_abs();
        let millis = |stamp: Stamp| stamp.wall_seconds() * 1000 + stamp.wall().rem_euclid(1024);
        let is_whole_second = |stamp: Stamp| millis(stamp) % 1000 == 0;
        match self {
            _ if !a.has_clock() || !b.has_clock() => a.day() == b.day(),
            _ if a.wall() == b.wall() => true,
            Precision::Day => a.day() == b.day(),
            Precision::Minute => seconds_apart < 60,
            Precision::Second => {
                millis(a) % 1000 == millis(b) % 1000 && seconds_apart == 0
                    || is_whole_second(a) != is_whole_second(b)
                        && millis(a).abs_diff(millis(b)) < 1000
            }
        }
    }
}
