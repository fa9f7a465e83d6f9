//! What a file's rows say about how its dates and numbers are spelled.

use milepost_model::{DateOrder, DecimalMark};
use serde::{Deserialize, Serialize};

/// One of two ways to read a spelling.
pub trait Reading: Copy + PartialEq {
    const BOTH: [Self; 2];
}

impl Reading for DateOrder {
    const BOTH: [Self; 2] = [DateOrder::Dmy, DateOrder::Mdy];
}

impl Reading for DecimalMark {
    const BOTH: [Self; 2] = [DecimalMark::Point, DecimalMark::Comma];
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub dates: Votes,
    pub numbers: Votes,
    pub instants: Instants,
}

impl Evidence {
    /// Adds the evidence of a slice that starts `rows_before` rows into the data.
    pub fn add(&mut self, later: Evidence, rows_before: u64) {
        self.dates.add(later.dates, rows_before);
        self.numbers.add(later.numbers, rows_before);
        self.instants.add(later.instants);
    }
}

/// The dates that are points in time, whose day depends on a time zone. They are counted as the
/// file has them, before any conversion.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instants {
    pub count: u64,
    /// Those that are in UTC, with no local offset known.
    pub in_utc: u64,
    /// The least and the greatest second of the day among those in UTC.
    pub utc_seconds: Option<(u32, u32)>,
}

impl Instants {
    pub fn add(&mut self, other: Instants) {
        self.count += other.count;
        self.in_utc += other.in_utc;
        self.utc_seconds = match (self.utc_seconds, other.utc_seconds) {
            (Some(own), Some(other)) => Some((own.0.min(other.0), own.1.max(other.1))),
            (own, other) => own.or(other),
        };
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Votes {
    /// Cells that can only be read the one way, or the other.
    proofs: [u64; 2],
    /// The first cell that reads differently both ways.
    pub ambiguous: Option<Witness>,
    /// The first cell that can't be read the planned way.
    pub contrary: Option<Witness>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Witness {
    pub position: u64,
    pub column: usize,
    pub value: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Verdict<R> {
    /// No cell depends on it.
    Moot,
    Proved(R),
    Open {
        witness: Witness,
        mixed: bool,
    },
}

impl Votes {
    #[inline]
    pub fn prove<R: Reading>(&mut self, reading: R) {
        self.prove_by(reading, 1);
    }

    #[inline]
    pub fn prove_by<R: Reading>(&mut self, reading: R, cells: u64) {
        self.proofs[usize::from(reading != R::BOTH[0])] += cells;
    }

    /// Adds the votes of a slice that starts `rows_before` rows into the data.
    pub fn add(&mut self, later: Votes, rows_before: u64) {
        let placed = |w: Witness| Witness { position: w.position + rows_before, ..w };
        self.proofs = [self.proofs[0] + later.proofs[0], self.proofs[1] + later.proofs[1]];
        self.ambiguous = self.ambiguous.take().or(later.ambiguous.map(placed));
        self.contrary = self.contrary.take().or(later.contrary.map(placed));
    }

    /// Fewer than one dissenter in a hundred are mistakes, which are reported as bad cells.
    pub fn verdict<R: Reading>(&self) -> Verdict<R> {
        let [first, second] = self.proofs;
        let mixed = first + second > 0;
        if first.max(second) > first.min(second) * 100 {
            return Verdict::Proved(R::BOTH[usize::from(second > first)]);
        }
        match self.contrary.as_ref().or(self.ambiguous.as_ref()) {
            Some(witness) => Verdict::Open { witness: witness.clone(), mixed },
            None => Verdict::Moot,
        }
    }
}
