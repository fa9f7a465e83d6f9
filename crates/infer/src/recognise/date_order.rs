//! What a table's dates show of their order together, where no single cell proves it.

use std::collections::BTreeSet;

use milepost_ingest::{
    dates::{self, WrittenDate},
    sample::Sample,
};
use milepost_model::{DateOrder, Mapping, ValueType};

pub fn date_order(sample: &Sample, mapping: &Mapping) -> Option<DateOrder> {
    by_punctuation(sample, mapping).or_else(|| by_other_dates(sample, mapping))
}

/// Dates that can be read two ways belong with the table's others, such as those written year first.
/// One reading must put them all near those, and the other most of them over two months outside.
fn by_other_dates(sample: &Sample, mapping: &Mapping) -> Option<DateOrder> {
    const NEAR_DAYS: i32 = 31;
    let (mut known, mut open) = (Vec::new(), Vec::new());
    for written in date_cells(sample, mapping).filter_map(|text| dates::parse(text.as_bytes())) {
        match written {
            WrittenDate::Known(stamp) => known.push(stamp.day().0),
            WrittenDate::Ordered { dmy: Some(dmy), mdy: Some(mdy) } if dmy != mdy => {
                open.push([dmy, mdy].map(|stamp| stamp.day().0))
            }
            _ => {}
        }
    }
    let (first, last) = known.iter().min().zip(known.iter().max()).filter(|_| known.len() >= 10)?;
    let beyond = |side: usize, days: i32| {
        open.iter().filter(|both| !(first - days..=last + days).contains(&both[side])).count()
    };
    let fits = |side: usize| {
        beyond(side, NEAR_DAYS) == 0 && beyond(1 - side, 2 * NEAR_DAYS) * 2 > open.len()
    };
    [DateOrder::Dmy, DateOrder::Mdy].into_iter().enumerate().find(|it| fits(it.0)).map(|it| it.1)
}

/// Those who part a date with full stops put the day first. Slashes and hyphens are used both ways.
fn by_punctuation(sample: &Sample, mapping: &Mapping) -> Option<DateOrder> {
    let mut open = date_cells(sample, mapping)
        .filter(|text| matches!(dates::parse(text.as_bytes()), Some(WrittenDate::Ordered { .. })))
        .peekable();
    open.peek()?;
    open.all(|text| text.matches('.').count() >= 2 && !text.contains('/')).then_some(DateOrder::Dmy)
}

/// `24/03/15` is a date with its day first too. But orders don't fall on the same day or two of each
/// month for decades, and no year has one digit.
pub fn is_short_year_first(sample: &Sample, mapping: &Mapping) -> bool {
    let is_short = |text: &String| dates::parse_short_year_first(text.as_bytes()).is_some();
    if !date_cells(sample, mapping).take(50).any(is_short) {
        return false;
    }
    let (mut years, mut days) = (BTreeSet::new(), BTreeSet::new());
    let (mut fitting, mut others, mut only_so) = (0, 0, 0);
    for text in date_cells(sample, mapping) {
        let written = || dates::parse(text.as_bytes());
        match dates::parse_short_year_first(text.as_bytes()) {
            Some(stamp) => {
                let (year, _, day) = stamp.day().ymd();
                years.insert(year);
                days.insert(day);
                fitting += 1;
                only_so += usize::from(written().is_none());
            }
            None => others += usize::from(matches!(written(), Some(WrittenDate::Ordered { .. }))),
        }
    }
    let span = years.last().zip(years.first()).map_or(0, |(last, first)| last - first);
    others * 50 < fitting && (only_so * 10 > fitting || span <= 2 && days.len() >= 12)
}

fn date_cells<'a>(sample: &'a Sample, mapping: &'a Mapping) -> impl Iterator<Item = &'a String> {
    let is_date = |&at: &usize| mapping.columns[at].role.value_type() == ValueType::Time;
    let columns = (0..mapping.columns.len()).filter(is_date);
    columns.flat_map(|at| sample.rows.iter().filter_map(move |row| row.get(at)))
}
