//! Follows a whole load: how far it is, and how much memory it will take.

use std::cell::Cell;

use milepost_ingest::ReadError;

/// Hears which file is being read, and how far the whole change is, from 0 to 1.
pub type Progress<'a> = &'a dyn Fn(&str, f64);

pub struct Meter<'a> {
    report: Progress<'a>,
    total_bytes: Cell<u64>,
    done_bytes: Cell<f64>,
    /// What the host can still give, if it has a limit.
    spare_memory: Cell<Option<i64>>,
}

impl<'a> Meter<'a> {
    pub fn new(report: Progress<'a>, total_bytes: u64, spare_memory: Option<i64>) -> Meter<'a> {
        Meter {
            report,
            total_bytes: total_bytes.into(),
            done_bytes: 0.0.into(),
            spare_memory: spare_memory.into(),
        }
    }

    /// A file of this size has to be read once more.
    pub fn expect_again(&self, bytes: u64) {
        self.total_bytes.set(self.total_bytes.get() + bytes);
    }

    pub fn tell(&self, name: &str) {
        (self.report)(
            name,
            (self.done_bytes.get() / self.total_bytes.get().max(1) as f64).min(1.0),
        );
    }

    pub fn reserve(&self, bytes_read: u64, memory: u64) -> Result<(), ReadError> {
        self.charge(bytes_read as f64, memory as i64);
        self.has_room(0.0)
    }

    pub(super) fn charge(&self, bytes_read: f64, memory: i64) {
        self.done_bytes.set(self.done_bytes.get() + bytes_read);
        self.spare_memory.set(self.spare_memory.get().map(|spare| spare - memory));
    }

    pub(super) fn gauge(&'a self, name: &'a str, bytes: u64) -> Gauge<'a> {
        Gauge { meter: self, name, bytes, done: 0.0, charged: 0 }
    }

    fn has_room(&self, to_come: f64) -> Result<(), ReadError> {
        match self.spare_memory.get() {
            Some(spare) if (spare as f64) < to_come => Err(ReadError::OutOfMemory),
            _ => Ok(()),
        }
    }
}

/// One pass's share of the meter, which it gives back when it ends.
pub struct Gauge<'a> {
    meter: &'a Meter<'a>,
    name: &'a str,
    bytes: u64,
    done: f64,
    charged: u64,
}

impl Gauge<'_> {
    pub fn advance(&mut self, done: f64, needed: u64) -> Result<(), ReadError> {
        self.set(done, needed);
        self.meter.tell(self.name);
        // Keys recur, so the rest of a file tends to need less than its start did.
        let to_come = if done > 0.05 { needed as f64 * (1.0 / done - 1.0) / 3.0 } else { 0.0 };
        self.meter.has_room(to_come)
    }

    fn set(&mut self, done: f64, needed: u64) {
        self.meter
            .charge((done - self.done) * self.bytes as f64, needed as i64 - self.charged as i64);
        (self.done, self.charged) = (done, needed);
    }
}

impl Drop for Gauge<'_> {
    fn drop(&mut self) {
        self.set(0.0, 0);
    }
}
