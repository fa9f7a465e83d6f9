//! Columns whose value follows from a lag or a date, as "late" or "3 to 5 days" does.

use milepost_model::Day;

use super::witnesses::Witnesses;
use crate::{
    dataset::Dataset,
    line::{END_OF_TIME, Line},
};

/// Numbers of days this far apart share a cell, which is too rare to matter.
const CELLS: usize = 4096;
const SECONDS_IN_A_DAY: i64 = 86_400;

/// What a column has to do with the days that lines took.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It doesn't follow from them.
    Free,
    /// Each value has one lag. That may be the lag written out, or a promise such as "next day".
    FixedLags,
    /// Its values are bands of days.
    Bands,
}

/// A number of days that a label could be worked out from.
struct Span {
    /// For each witness.
    days: Vec<Option<i32>>,
    is_lag: bool,
}

pub struct Labels<'a> {
    witnesses: Witnesses<'a>,
    spans: Vec<Span>,
}

impl<'a> Labels<'a> {
    pub fn among(data: &'a Dataset, sample: &[Line<'a>]) -> Labels<'a> {
        let (witnesses, mut spans) = (Witnesses::among(data, sample), Vec::new());
        let mut add = |is_lag, days: &dyn Fn(Line) -> Option<i32>| {
            let days = witnesses.lines.iter().map(|line| days(line.on(END_OF_TIME))).collect();
            spans.push(Span { days, is_lag });
        };
        for to in 1..data.milestones.len() {
            let since = |line: Line, start: Option<Day>| Some(line.reached(to)?.0 - start?.0);
            for from in (0..to).filter(|&from| from == 0 || from == to - 1) {
                add(true, &|line| since(line, line.reached(from)));
                if data.summary.timed_steps != 0 {
                    // A limit such as 72 hours cuts through a calendar day.
                    add(true, &|line| {
                        since(line, line.reached(from))?;
                        let seconds = line.stamp(from).seconds_until(line.stamp(to));
                        Some(seconds.div_euclid(SECONDS_IN_A_DAY) as i32)
                    });
                }
            }
            add(false, &|line| since(line, line.requested()));
            // The date itself, of which a column may give the month or the weekday.
            add(false, &|line| since(line, Some(Day(0))));
        }
        Labels { witnesses, spans }
    }

    pub fn verdict(&self, dimension: usize) -> Verdict {
        let (codes, count) = self.witnesses.codes(dimension);
        self.spans.iter().map(|span| span.verdict(&codes, count)).max().unwrap_or(Verdict::Free)
    }
}

/// The lines with one number of days.
#[derive(Clone, Copy, Default)]
struct Cell {
    lines: u32,
    last_code: usize,
}

impl Span {
    /// A column follows from the days if lines with the same number nearly always have the same
    /// value, and the value flips from one common number to the next. Air and sea freight can be
    /// told apart by their lags too, but they overlap or have a gap between them, and only a label
    /// cuts so sharply.
    fn verdict(&self, codes: &[usize], count: usize) -> Verdict {
        let (mut cells, mut lines_by_code) = (vec![Cell::default(); CELLS], vec![0_u32; count]);
        let (mut lines, mut differing, mut by_chance) = (0.0, 0, 0.0);
        for (days, &code) in self.days.iter().zip(codes) {
            let Some(days) = days else { continue };
            let cell = &mut cells[days.rem_euclid(CELLS as i32) as usize];
            if cell.lines > 0 {
                differing += u32::from(cell.last_code != code);
                by_chance += 1.0 - f64::from(lines_by_code[code]) / lines;
            }
            *cell = Cell { lines: cell.lines + 1, last_code: code };
            lines_by_code[code] += 1;
            lines += 1.0;
        }
        let flips = (0..CELLS).map(|at| (cells[at], cells[(at + 1) % CELLS]));
        let at_flips: u32 = flips
            .filter(|(cell, next)| cell.last_code != next.last_code)
            .map(|(cell, next)| cell.lines.min(next.lines).saturating_sub(1))
            .sum();
        if by_chance < 10.0 || f64::from(differing) > 0.15 * by_chance || at_flips <= differing {
            return Verdict::Free;
        }
        let mut commonest = vec![0; count];
        cells.iter().for_each(|it| commonest[it.last_code] = commonest[it.last_code].max(it.lines));
        let is_fixed = f64::from(commonest.iter().sum::<u32>()) >= 0.9 * lines;
        if self.is_lag && is_fixed { Verdict::FixedLags } else { Verdict::Bands }
    }
}
