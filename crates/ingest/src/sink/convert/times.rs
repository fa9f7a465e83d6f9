//! Dates, and their parts.

use milepost_model::{DateOrder, Stamp, report::quality::Cause};

use super::collector::EvidenceCollector;
use crate::{
    cell::{self, Cell},
    dates::{self, WrittenDate},
    plan::DatePart,
};
use milepost_store::packed::NONE;

#[inline(always)]
pub fn time(
    cell: Cell<'_>,
    is_month: bool,
    order: DateOrder,
    collector: &mut EvidenceCollector,
) -> Result<i64, Cause> {
    let written = match cell {
        Cell::Empty | Cell::Text(b"") => return Ok(NONE),
        Cell::Time(stamp) => WrittenDate::checked(stamp),
        Cell::Text(text) if !is_month => match dates::common::iso(text) {
            Some(stamp) => return Ok(stamp.0),
            None => written_date(cell::trim(text), order),
        },
        Cell::Integer(number) if !is_month => dates::from_integer(number),
        Cell::Float(number) if !is_month => dates::from_float(number),
        Cell::Clock(0) => return Ok(NONE),
        other => {
            let parse = if is_month { dates::parse_month } else { dates::parse };
            parse(cell::trim(other.to_text().as_bytes()))
        }
    };
    let written = written.ok_or(Cause::NotADate)?;
    match written {
        WrittenDate::Ordered { dmy: None, .. } => collector.votes.prove(DateOrder::Mdy),
        WrittenDate::Ordered { mdy: None, .. } => collector.votes.prove(DateOrder::Dmy),
        WrittenDate::Ordered { dmy, mdy } if dmy != mdy => {
            collector.ambiguous.get_or_insert(collector.row);
        }
        _ => {}
    }
    let Some(stamp) = written.under(order) else {
        collector.contrary.get_or_insert(collector.row);
        return Err(Cause::NotADate);
    };
    Ok(stamp.map_or(NONE, |stamp| stamp.0))
}

fn written_date(text: &[u8], order: DateOrder) -> Option<WrittenDate> {
    if order == DateOrder::Ymd
        && let Some(stamp) = dates::parse_short_year_first(text)
    {
        return Some(WrittenDate::Known(stamp));
    }
    dates::common::numeric(text)
        .or_else(|| dates::parse(text))
        .or_else(|| dates::parse(&cell::narrowed(text)?))
}

/// A year, month or day as its number; a time as a stamp on day 0.
pub fn part(cell: Cell<'_>, part: DatePart) -> Result<i64, Cause> {
    let on_day_0 = |stamp: Stamp| stamp.on(milepost_model::Day(0)).0;
    match (cell, part) {
        (Cell::Time(stamp), DatePart::Time) => return Ok(on_day_0(stamp)),
        (Cell::Float(days @ 0.0..1.0), DatePart::Time) => {
            return Ok(on_day_0(dates::from_serial(days)));
        }
        _ => {}
    }
    let text = cell.to_text();
    let text = cell::trim(text.as_bytes());
    if cell::is_blank_value(text) {
        return Ok(NONE);
    }
    let words = String::from_utf8_lossy(text);
    let whole = words.trim_end_matches(".0").parse::<u32>().ok();
    let value = match (part, whole) {
        // `HHMMSS` loses its leading zeros once it has been a number.
        (DatePart::Time, Some(clock)) => {
            dates::parse_clock(format!("{clock:06}").as_bytes()).map(on_day_0)
        }
        (DatePart::Time, None) => dates::parse_clock(text).map(on_day_0),
        (DatePart::Month, None) => dates::parse_month_of_year(text).map(i64::from),
        (DatePart::Year, Some(year @ 1..100)) => {
            Some(i64::from(year) + if year < 70 { 2000 } else { 1900 })
        }
        (_, whole) => whole.filter(|&number| number < 10_000).map(i64::from),
    };
    value.ok_or(Cause::NotADate)
}
