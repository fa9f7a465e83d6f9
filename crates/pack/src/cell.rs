//! One value, which keeps its type so that a workbook can hold it as a number or a date.

use milepost_model::{Day, Decimal, Month, report::lags::Estimate};
use milepost_words::{self as words, page::format};

#[derive(Clone, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    Day(Day),
    Month(Month),
    Count(u64),
    /// To this many places.
    Fixed(Decimal, u32),
    /// With every decimal that it has.
    Exact(Decimal),
    /// A part and its whole.
    Share(u64, u64),
    /// From 0 to 1.
    Chance(Decimal),
    /// A lag of which only a lower bound is known.
    AtLeast(u32),
    Change(Change),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Change {
    pub now: Decimal,
    pub before: Decimal,
    pub scale: Scale,
    pub better: Better,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Percent,
    /// For figures that are percentages themselves.
    Points,
    /// The plain difference, to some places.
    Difference(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Better {
    Higher,
    Lower,
    /// More open lines, say, may be growth or delay.
    Neither,
}

impl Cell {
    pub fn text(text: &str) -> Cell {
        Cell::Text(text.to_owned())
    }

    pub fn money(amount: Decimal) -> Cell {
        Cell::Fixed(amount, 2)
    }

    pub fn share(part: u64, whole: u64) -> Cell {
        if whole == 0 { Cell::Empty } else { Cell::Share(part, whole) }
    }

    pub fn lag(estimate: Option<Estimate>) -> Cell {
        match estimate {
            None | Some(Estimate::TOO_EARLY) => Cell::Empty,
            Some(Estimate::Reached(lag)) => Cell::Count(lag.into()),
            Some(Estimate::AtLeast(lag)) => Cell::AtLeast(lag),
        }
    }

    /// Empty without both figures, and for a percentage of nothing.
    pub fn change(
        now: Option<Decimal>,
        before: Option<Decimal>,
        scale: Scale,
        better: Better,
    ) -> Cell {
        let is_measurable = |&(now, before): &(Decimal, Decimal)| {
            scale != Scale::Percent || format::change(now, before).is_some()
        };
        let change = |(now, before)| Cell::Change(Change { now, before, scale, better });
        now.zip(before).filter(is_measurable).map_or(Cell::Empty, change)
    }

    /// The change of a figure of which more is better, in percent.
    pub fn growth(now: Option<Decimal>, before: Option<Decimal>) -> Cell {
        Cell::change(now, before, Scale::Percent, Better::Higher)
    }

    pub fn shown(&self) -> String {
        match *self {
            Cell::Empty => format::NONE.to_owned(),
            Cell::Text(ref text) => text.clone(),
            Cell::Day(day) => format::day(day),
            Cell::Month(month) => words::month(month),
            Cell::Count(count) => words::count(count),
            Cell::Fixed(number, places) => format::fixed(number, places),
            Cell::Exact(number) => format::exact(number),
            Cell::Share(part, whole) => format::percent(part, whole),
            Cell::Chance(chance) => words::figures::chance(chance),
            Cell::AtLeast(lag) => format!("≥ {}", words::count(lag.into())),
            Cell::Change(Change { now, before, scale, .. }) => match scale {
                Scale::Percent => format::change(now, before).unwrap_or_default(),
                Scale::Points => words::page::period::points(now, before),
                Scale::Difference(places) => words::figures::difference(now, before, places),
            },
        }
    }

    /// As a spreadsheet holds it, so that a share is from 0 to 1. A date has none.
    pub fn number(&self) -> Option<f64> {
        Some(match *self {
            Cell::Empty | Cell::Text(_) | Cell::Day(_) | Cell::Month(_) => return None,
            Cell::Count(count) => count as f64,
            Cell::Fixed(number, _) | Cell::Exact(number) | Cell::Chance(number) => number.to_f64(),
            Cell::Share(part, whole) => part as f64 / whole as f64,
            Cell::AtLeast(lag) => lag.into(),
            Cell::Change(Change { now, before, scale, .. }) => {
                let difference = Decimal(now.0.saturating_sub(before.0)).to_f64();
                if scale == Scale::Percent { difference / before.to_f64() } else { difference }
            }
        })
    }

    /// Whether it is good news, if it is news at all.
    pub fn is_good(&self) -> Option<bool> {
        let Cell::Change(Change { now, before, better, .. }) = *self else { return None };
        (now != before && better != Better::Neither)
            .then_some((now > before) == (better == Better::Higher))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_a_number_as_well_as_a_text() {
        let whole = |number| Some(Decimal::whole(number));
        let fall = Cell::growth(whole(75), whole(100));
        assert_eq!((&*fall.shown(), fall.number()), ("−25.0%", Some(-0.25)));
        assert_eq!(fall.is_good(), Some(false));
        let faster = Cell::change(whole(3), whole(5), Scale::Difference(0), Better::Lower);
        assert_eq!((faster.number(), faster.is_good()), (Some(-2.0), Some(true)));
        assert!(Cell::growth(whole(5), whole(0)) == Cell::Empty);
    }
}
