//! Dates that lie decades before all the others, as a mistyped year or a small serial number does.

use milepost_model::{Day, Stamp, report::quality::Cause};
use milepost_store::{field::Field, file_rows::CodedSegment, packed::NONE, segment::Problem};

/// The first days of 1950 and of 1990.
const STRAY_BEFORE: i64 = Stamp::date(Day(-7_305)).0;
const USUAL_FROM: i64 = Stamp::date(Day(7_305)).0;

/// Empties and reports them, if they are at most one in twenty of a column's dates.
pub fn empty(segments: &mut [CodedSegment], column: usize) {
    // A packed column knows its least value, so most files are never looked through.
    let least = |part: &CodedSegment| part.fields[column].as_raw().0.as_raw().0.base;
    if segments.iter().all(|part| least(part) >= STRAY_BEFORE) {
        return;
    }
    let stamps = || segments.iter().flat_map(|part| part.fields[column].values(part.rows));
    let usual = stamps().filter(|&stamp| stamp >= USUAL_FROM).count();
    let early = stamps().filter(|&stamp| stamp != NONE && stamp < USUAL_FROM).count();
    if early == 0 || early * 20 > usual {
        return;
    }
    for part in segments {
        let mut stamps: Vec<i64> = part.fields[column].values(part.rows).collect();
        for row in part.used_rows().collect::<Vec<_>>() {
            if stamps[row] != NONE && stamps[row] < STRAY_BEFORE {
                let position = (part.row_number(row) - part.first_row) as u32;
                let (column, cause) = (Some(column as u16), Cause::StrayDate);
                let problem = Problem { position, column, cause, cost_row: false };
                part.problems.push(problem, &Stamp(stamps[row]).to_string());
                stamps[row] = NONE;
            }
        }
        part.fields[column] = Field::collect(stamps.into_iter());
    }
}
