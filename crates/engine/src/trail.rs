//! The statuses that each line of a block went through, milestones or not.
//!
//! Like the rest of a block, a trail holds every event, so an as-of date is only a way to read it.

use std::ops::Range;

use milepost_model::{Day, report::paths::TIMES};
use milepost_store::packed::Packed;

/// One status in a line's trail.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Visit {
    /// The code of its name.
    pub status: u32,
    /// The code of the path up to and including it.
    pub path: u32,
    /// From when it counts. Only for [`Origin::Undated`] is that not when it happened.
    pub day: Day,
    pub origin: Origin,
}

impl Visit {
    pub fn date(self) -> Option<Day> {
        (self.origin != Origin::Undated).then_some(self.day)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// An event that the figures count.
    Event,
    /// An event that is no milestone.
    SideEvent,
    /// A column of dates.
    Column,
    /// A current status that no date tells of.
    Undated,
}

/// A current status that a row gives in so many words.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Current {
    /// The code of its name, or 0 where there is none.
    pub status: u32,
    pub since: Day,
}

impl Current {
    pub const NONE: Current = Current { status: 0, since: Day(0) };
}

/// How a dimension's code is read from a trail.
#[derive(Debug, Clone, Copy)]
pub enum Reading {
    Path,
    CurrentStatus,
    /// How often the line had the status with this code.
    Times(u32),
}

/// Says which events an as-of date takes in.
#[derive(Debug, Clone, Copy)]
pub struct Horizon {
    /// The default as-of date.
    pub latest: Day,
    pub today: Day,
}

impl Horizon {
    /// Only milestones set the default as-of date. A hold may come after the last of them, and the
    /// latest view would be wrong without it.
    #[inline]
    pub fn for_side_events(self, as_of: Day) -> Day {
        if as_of == self.latest { as_of.max(self.today) } else { as_of }
    }
}

pub struct Trails {
    /// By line, where its visits start, and then where the last line's end.
    starts: Packed,
    /// By visit.
    days: Packed,
    /// By visit, its other fields together, so that they take one read.
    marks: Packed,
    layout: Layout,
    /// By line, a column for each field of [`Current`].
    current: [Packed; 2],
    /// For each dimension beyond those that the block has columns for.
    readings: Vec<Reading>,
    horizon: Horizon,
}

/// How a visit's status, path and origin share one number, from the highest bits down.
#[derive(Clone, Copy)]
struct Layout {
    path_bits: u32,
}

impl Layout {
    const ORIGINS: [Origin; 4] =
        [Origin::Event, Origin::SideEvent, Origin::Column, Origin::Undated];

    #[inline(always)]
    fn mark(self, Visit { status, path, origin, .. }: Visit) -> i64 {
        (i64::from(status) << self.path_bits | i64::from(path)) << 2 | origin as i64
    }

    #[inline(always)]
    fn visit(self, mark: i64, day: i64) -> Visit {
        Visit {
            status: (mark >> (2 + self.path_bits)) as u32,
            path: (mark >> 2) as u32 & ((1 << self.path_bits) - 1),
            day: Day(day as i32),
            origin: Layout::ORIGINS[mark as usize & 3],
        }
    }
}

impl Trails {
    /// The places of the visits that a line had made by the end of a day.
    #[inline(always)]
    fn made(&self, line: usize, as_of: Day) -> Range<usize> {
        let (start, end) = (self.starts.get(line) as usize, self.starts.get(line + 1) as usize);
        let is_known = |at: usize| {
            let day = Day(self.days.get(at) as i32);
            day <= as_of
                || day <= self.horizon.for_side_events(as_of)
                    && self.visit(at).origin == Origin::SideEvent
        };
        // Visits are in order of time, and most lines have made all of theirs.
        if end > start && self.days.get(end - 1) <= as_of.0.into() {
            return start..end;
        }
        start..(start..end).find(|&at| !is_known(at)).unwrap_or(end)
    }

    #[inline]
    fn visit(&self, at: usize) -> Visit {
        self.layout.visit(self.marks.get(at), self.days.get(at))
    }

    /// Replaces `visits` with those that a line had made by the end of a day.
    pub fn read(&self, line: usize, as_of: Day, visits: &mut Vec<Visit>) {
        visits.clear();
        let (marks, days, layout) = (self.marks.reader(), self.days.reader(), self.layout);
        for at in self.made(line, as_of) {
            visits.push(layout.visit(marks.get(at), days.get(at)));
        }
    }

    /// A line's code in the `nth` of the dimensions that are read from trails.
    #[inline(never)]
    pub fn code(&self, nth: usize, line: usize, as_of: Day) -> u32 {
        let mut visits = self.made(line, as_of).map(|at| self.visit(at));
        match self.readings[nth] {
            Reading::Path => visits.next_back().map_or(0, |last| last.path),
            Reading::CurrentStatus => match self.current.each_ref().map(|it| it.get(line)) {
                [status, since] if status != 0 && since <= as_of.0.into() => status as u32,
                _ => visits
                    .rfind(|it| matches!(it.origin, Origin::Event | Origin::SideEvent))
                    .map_or(0, |last| last.status),
            },
            Reading::Times(_) if visits.len() == 0 => 0,
            Reading::Times(status) => {
                visits.filter(|it| it.status == status).count().min(TIMES.len() - 1) as u32 + 1
            }
        }
    }
}

/// Gathers the trails of one block after another.
#[derive(Default)]
pub struct TrailWriter {
    starts: Vec<i64>,
    visits: Vec<Visit>,
    current: [Vec<i64>; 2],
}

impl TrailWriter {
    pub fn lines(&self) -> usize {
        self.starts.len()
    }

    #[inline]
    pub fn push(&mut self, visits: &[Visit], current: Current) {
        self.starts.push(self.visits.len() as i64);
        self.visits.extend_from_slice(visits);
        self.current[0].push(current.status.into());
        self.current[1].push(current.since.0.into());
    }

    /// Packs what was pushed, and starts afresh.
    pub fn take(&mut self, readings: &[Reading], horizon: Horizon) -> Trails {
        fn pack(values: &mut Vec<i64>) -> Packed {
            let packed = Packed::new(values);
            values.clear();
            packed
        }
        self.starts.push(self.visits.len() as i64);
        let paths = self.visits.iter().fold(0, |all, visit| all | visit.path);
        let layout = Layout { path_bits: u32::BITS - paths.leading_zeros() };
        let mut days = self.visits.iter().map(|visit| visit.day.0.into()).collect();
        let mut marks = self.visits.iter().map(|&visit| layout.mark(visit)).collect();
        self.visits.clear();
        Trails {
            starts: pack(&mut self.starts),
            days: pack(&mut days),
            marks: pack(&mut marks),
            layout,
            current: self.current.each_mut().map(pack),
            readings: readings.to_vec(),
            horizon,
        }
    }
}
