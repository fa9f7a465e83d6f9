//! pandas' `Period` columns, which count months, days or other spans from 1970.

use arrow_schema::{DataType, Field};
use milepost_model::{Day, Stamp};

const MONTHS: [&str; 12] =
    ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"];
const WEEKDAYS: [&str; 7] = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"];

/// Period `n` starts `n × length + first` units after the start of 1970.
#[derive(Clone, Copy)]
pub enum Frequency {
    Months { length: i64, first: i64 },
    Days { length: i64, first: i64 },
    BusinessDays,
    Nanoseconds { length: i64 },
}

/// The `freq` of a period column, such as `M` or `Q-DEC`. Its metadata is `{"freq": "M"}`.
pub fn frequency_name(field: &Field) -> Option<&str> {
    let is_period = field.extension_type_name() == Some("pandas.period");
    let metadata = field
        .extension_type_metadata()
        .filter(|_| is_period && *field.data_type() == DataType::Int64)?;
    Some(metadata.split('"').skip_while(|&part| part != "freq").nth(2).unwrap_or(metadata))
}

impl Frequency {
    /// Takes the names of pandas 2.2 and the older ones.
    pub fn named(name: &str) -> Option<Frequency> {
        // A multiple, as in `2M`, changes a period's length and not how it is counted.
        let name = name.trim_start_matches(|c: char| c.is_ascii_digit());
        let (unit, last) =
            name.split_once('-').map_or((name, None), |(unit, last)| (unit, Some(last)));
        let index_in = |names: &[&str], usual| {
            Some(names.iter().position(|&it| it == last.unwrap_or(usual))? as i64)
        };
        let nanoseconds = |length| Frequency::Nanoseconds { length };
        Some(match unit {
            "Y" | "A" => Frequency::Months { length: 12, first: index_in(&MONTHS, "DEC")? - 11 },
            "Q" => Frequency::Months { length: 3, first: index_in(&MONTHS, "DEC")? - 11 },
            "M" => Frequency::Months { length: 1, first: 0 },
            "W" => Frequency::Days { length: 7, first: index_in(&WEEKDAYS, "SUN")? - 10 },
            "D" => Frequency::Days { length: 1, first: 0 },
            "B" => Frequency::BusinessDays,
            "h" | "H" => nanoseconds(3_600_000_000_000),
            "min" | "T" => nanoseconds(60_000_000_000),
            "s" | "S" => nanoseconds(1_000_000_000),
            "ms" | "L" => nanoseconds(1_000_000),
            "us" | "U" => nanoseconds(1_000),
            "ns" | "N" => nanoseconds(1),
            _ => return None,
        })
    }

    /// Where a period starts. One that is absurdly far off stays so.
    pub fn start(self, ordinal: i64) -> Stamp {
        let near = ordinal.clamp(-1 << 20, 1 << 20);
        let date = |day: i64| Stamp::date(Day(day as i32));
        match self {
            Frequency::Months { length, first } => {
                let months = near * length + first;
                let (year, month) =
                    ((1970 + months.div_euclid(12)).clamp(1, 9999), months.rem_euclid(12) + 1);
                Stamp::date(
                    Day::from_ymd(year as i32, month as u32, 1)
                        .expect("a month of the years 1 to 9999"),
                )
            }
            Frequency::Days { length, first } => date(near * length + first),
            // 1970 began on a Thursday, three days into its week.
            Frequency::BusinessDays => {
                date((near + 3).div_euclid(5) * 7 + (near + 3).rem_euclid(5) - 3)
            }
            Frequency::Nanoseconds { length } => {
                Stamp::from_wall_millis(ordinal.saturating_mul(length).div_euclid(1_000_000), None)
            }
        }
    }
}
