//! The forecast: when open lines will arrive, and how far that can be trusted.

use milepost_model::{
    Day,
    report::forecast::{Arrival, Backtest, Predictor, RowsOf},
    selection::Standing,
};

use super::{format, nouns};
use crate::backtest_parts::{BacktestParts, MOST_NAMED};
use crate::en::{counted, list};
pub use crate::figures::chance;

// The headline figures.

pub const VALUE_AT_RISK: &str = "Value at risk";
pub const OVERDUE_OR_LIKELY_LATE: &str = "Overdue or likely late";
pub const EXPECTED_TO_SHIP: &str = "Expected to ship";
pub const WORKING: &str = "Working out the forecast…";
pub const NO_FORECAST: &str = "Too little history";
pub const NEEDS_DUE_DATES: &str = "Needs due dates";
pub const NEEDS_SHIPPING: &str = "Needs a shipping milestone";
const TOO_THIN: &str = "Too few lines have been delivered to forecast from.";

pub fn standing(standing: Standing) -> &'static str {
    match standing {
        Standing::Overdue => "Overdue",
        Standing::LikelyLate => "Likely late",
        Standing::OnTrack => "On track",
        Standing::Unrated => "With no due date or no forecast",
    }
}

pub fn lines_worth(value: &str) -> String {
    format!("Lines worth {value}")
}

pub fn of_open_lines_by(day: Day) -> String {
    format!("Of open lines, by {}", format::day(day))
}

pub fn unrated(lines: u64) -> String {
    format!("{} with no due date or no forecast", counted(lines, "line"))
}

/// How the forecast did on past days, or why there is none.
pub fn backtest(backtest: Option<Backtest>) -> String {
    let Some(backtest) = backtest else { return TOO_THIN.to_owned() };
    let BacktestParts { days_off, due_days_off, percent_held } = BacktestParts::of(backtest);
    let due = due_days_off.map(|off| format!("; the due date by {off}")).unwrap_or_default();
    format!(
        "For past dates, the forecast was off by {days_off} days on average{due}. Its range held {percent_held}% of the time."
    )
}

pub fn goes_by(predictors: &[Predictor]) -> String {
    let mut names = vec!["stage".to_owned(), "wait so far".to_owned()];
    names.extend(predictors.iter().take(MOST_NAMED).map(predictor));
    let more = counted(predictors.len().saturating_sub(MOST_NAMED) as u64, "other");
    names.extend((predictors.len() > MOST_NAMED).then_some(more));
    format!("It goes by {}.", list(&names))
}

fn predictor(predictor: &Predictor) -> String {
    let name = match predictor {
        Predictor::Dimension(dimension) => return nouns::group(dimension),
        Predictor::DueDate => "due date",
        Predictor::Weekday => "day of the week",
        Predictor::EarlierSteps => "time in earlier steps",
        Predictor::Quantity => "quantity",
        Predictor::Amount => "amount",
    };
    name.to_owned()
}

// The list.

pub const TITLE: &str = "Expected deliveries";
pub const CUSTOMERS: &str = "Customers";
pub const EXPECTED: &str = "Expected";
pub const UNDATED: &str = "Can't tell";
pub const RANGE: &str = "Range";
pub const CHANCE_LATE: &str = "Chance late";
pub const LINES_AT_RISK: &str = "Lines at risk";
pub const ALL_DELIVERED: &str = "Every open line has been delivered.";

pub fn list_note(rows_of: RowsOf, has_due_dates: bool) -> String {
    let first = if has_due_dates { "The most at risk first." } else { "The largest first." };
    let rows = match rows_of {
        RowsOf::Lines => "The range is meant to hold 8 deliveries in 10.",
        RowsOf::Orders => "An order shows the dates of its line that is likeliest to be late.",
        RowsOf::Customers => "A customer opens their line that is likeliest to be late.",
    };
    format!("{first} {rows}")
}

pub fn show_at_risk(lines: u64) -> String {
    format!("Show the {} at risk", counted(lines, "line"))
}

/// `3 – 9 Jan`, `28 Dec – 4 Jan`. The expected date beside it has the year.
pub fn range(Arrival { early, late, .. }: Arrival) -> String {
    let short = format::day_of_year;
    match late.month().0 - early.month().0 {
        0 if early == late => short(late),
        0 if format::is_day_first() => format!("{} – {}", early.ymd().2, short(late)),
        0 => format!("{} – {}", short(early), late.ymd().2),
        ..6 => format!("{} – {}", short(early), short(late)),
        _ => format!("{} – {}", format::day(early), format::day(late)),
    }
}

#[cfg(test)]
mod tests {
    use milepost_model::Decimal;

    use super::*;

    #[test]
    fn the_backtest_names_the_due_date_only_where_most_lines_had_one() {
        let mut checked = Backtest {
            forecasts: 200,
            days_off: 486,
            in_range: 163,
            with_due_date: 190,
            due_days_off: 1022,
        };
        assert_eq!(
            backtest(Some(checked)),
            "For past dates, the forecast was off by 2.4 days on average; the due date by 5.4. \
             Its range held 82% of the time."
        );
        checked.with_due_date = 100;
        assert!(backtest(Some(checked)).contains("on average. Its range"));
    }

    #[test]
    fn a_range_says_no_more_than_it_must() {
        let of = |early: &str, late: &str| {
            let (early, late) = (early.parse().unwrap(), late.parse().unwrap());
            range(Arrival { early, expected: early, late })
        };
        assert_eq!(of("2025-01-03", "2025-01-03"), "3 Jan");
        assert_eq!(of("2025-01-03", "2025-01-09"), "3 – 9 Jan");
        assert_eq!(of("2024-12-28", "2025-01-04"), "28 Dec – 4 Jan");
        assert_eq!(of("2024-01-28", "2025-01-04"), "28 Jan 2024 – 4 Jan 2025");
    }

    #[test]
    fn a_chance_is_never_rounded_to_a_certainty() {
        let shown = [0, 1, 2549, 9999, 10_000].map(|units| chance(Decimal(units)));
        assert_eq!(shown, ["0%", "<1%", "25%", ">99%", "100%"]);
    }
}
