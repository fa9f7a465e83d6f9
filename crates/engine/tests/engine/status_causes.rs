//! Paths and statuses as causes: named where they led to a delay, and never for restating one.

use std::fmt::Write;

use milepost_model::{
    Day, Meaning, Milestone, Process,
    period::PeriodKind,
    protocol::Export,
    query::Dimension,
    report::{
        explanation::{Change, Figure},
        lags::Step,
    },
};

use crate::{
    shapes::dice::Dice,
    support::{App, day, load_one},
};

const END: &str = "2019-12-31";

/// An order's events after it was placed, each with its days since then.
type Events = Vec<(&'static str, i32)>;

fn placed(number: i32) -> Day {
    Day(day("2019-01-01").0 + number / 10)
}

/// Ten orders a day through 2019.
pub fn log(events: impl Fn(Day, &mut Dice) -> Events) -> App {
    let (mut dice, mut text) = (Dice::new(1), "order_number,product,status,date\n".to_owned());
    for number in 0..3650 {
        let placed = placed(number);
        for (status, days) in [("Placed", 0)].into_iter().chain(events(placed, &mut dice)) {
            if let Some(date) = Day(placed.0 + days).by(day(END)) {
                writeln!(text, "{number},P{},{status},{date}", number % 3).unwrap();
            }
        }
    }
    load_one(text)
}

fn usual(dice: &mut Dice) -> i32 {
    2 + dice.within(0..4) + dice.within(0..4)
}

fn found(app: &App) -> Vec<String> {
    app.cells(Export::Causes, "to kind segment since")
}

/// Holds add four days, and from August on they are far more common.
pub fn more_holds(placed: Day, dice: &mut Dice) -> Events {
    match dice.one_in(if placed >= day("2019-08-01") { 2 } else { 10 }) {
        true => vec![("On hold", 1), ("Shipped", usual(dice) + 4)],
        false => vec![("Shipped", usual(dice))],
    }
}

#[test]
fn holds_that_became_common_are_named_and_not_the_path_that_has_them() {
    assert_eq!(found(&log(more_holds)), ["ship|mix|On hold=once|2019-08"]);
}

#[test]
fn an_early_hold_is_named_even_if_every_held_line_is_slower_than_every_other() {
    let app = log(|_, dice| match dice.one_in(4) {
        true => vec![("On hold", 1), ("Shipped", dice.within(5..9))],
        false => vec![("Shipped", dice.within(1..5))],
    });
    assert_eq!(found(&app), ["ship|standing|On hold=once|"]);
}

#[test]
fn a_path_that_skips_a_milestone_is_a_cause() {
    let app = log(|_, dice| {
        let (is_skipped, days) = (dice.one_in(5), usual(dice));
        match is_skipped {
            true => vec![("Shipped", 2), ("Delivered", 2 + days + 4)],
            false => vec![("Packed", 1), ("Shipped", 2), ("Delivered", 2 + days)],
        }
    });
    assert_eq!(found(&app), ["receive|standing|Path=Placed > Shipped > Delivered|"]);
}

#[test]
fn lines_that_are_stuck_are_not_blamed_on_their_short_path_or_their_last_status() {
    let app = log(|placed, dice| match placed >= day("2019-10-01") && dice.one_in(3) {
        true => Vec::new(),
        false => vec![("Shipped", usual(dice))],
    });
    assert_eq!(found(&app), ["ship|rate|(all)|2019-10"]);
}

#[test]
fn a_status_that_comes_of_a_delay_is_no_cause_and_neither_is_its_path() {
    type Consequence = fn(i32, &mut Dice) -> Option<(&'static str, i32)>;
    let consequences: [Consequence; 3] = [
        |days, _| (days > 8).then_some(("Reminder", 8)),
        // Only some of the late ones get one, so no number of days gives it away.
        |days, dice| (days > 12 && dice.within(0..4) > 0).then_some(("Reminder", 12)),
        |days, dice| (days > 8 && dice.one_in(2)).then_some(("Complaint", days + 2)),
    ];
    for consequence in consequences {
        let app = log(|_, dice| {
            let days = usual(dice) + if dice.one_in(5) { dice.within(3..15) } else { 0 };
            consequence(days, dice).into_iter().chain([("Shipped", days)]).collect()
        });
        assert!(app.inventory().dimensions.iter().any(|it| matches!(it, Dimension::Status(_))));
        assert_eq!(found(&app), [""; 0]);
    }
}

#[test]
fn reminders_that_start_early_are_no_cause_if_others_who_waited_as_long_are_no_quicker() {
    let mut app = log(|_, dice| {
        let (days, is_reminded) = (dice.within(1..21), dice.one_in(2));
        let reminders = [7, 14].into_iter().filter(|&day| is_reminded && day < days);
        reminders.map(|day| ("Reminder", day)).chain([("Shipped", days)]).collect()
    });
    let process = Process {
        milestones: ["order", "ship"].map(Milestone::keyed).into(),
        statuses: [("Reminder".into(), Meaning::Ignore)].into(),
        ..Process::default()
    };
    app.edit(|settings, _| settings.process = Some(process));
    assert_eq!(found(&app), [""; 0]);
}

#[test]
fn a_path_whose_order_of_events_comes_of_the_delay_is_no_cause() {
    let app = log(|_, dice| {
        let (days, is_split) = (usual(dice) + dice.within(0..8), dice.one_in(4));
        let rest = is_split.then(|| ("Shipped", 8 + dice.within(0..6)));
        [("Shipped", 1), ("Delivered", 1 + days)].into_iter().chain(rest).collect()
    });
    assert_eq!(found(&app), [""; 0]);
}

/// One row for each order, with its current status. A twelfth never ship, and have the status `stuck`.
fn snapshot(stuck: &str) -> App {
    let mut dice = Dice::new(1);
    let row = |number: i32| {
        let placed = placed(number);
        let (shipped, is_stuck) = (Day(placed.0 + usual(&mut dice)), dice.one_in(12));
        match shipped.by(day(END)) {
            _ if is_stuck => format!("{number},P,{placed},,{stuck}\n"),
            Some(shipped) => format!("{number},P,{placed},{shipped},Shipped\n"),
            None => format!("{number},P,{placed},,Open\n"),
        }
    };
    let rows: String = (0..3650).map(row).collect();
    load_one(format!("order_number,product,order_date,ship_date,status\n{rows}"))
}

#[test]
fn a_current_status_is_a_cause_if_it_says_why_a_line_waits() {
    assert_eq!(found(&snapshot("On hold")), ["ship|standing|Current status=On hold|"]);
    assert_eq!(found(&snapshot("Open")), [""; 0]);
}

#[test]
fn explain_offers_the_statuses_after_the_columns_and_splits_by_them() {
    let mut app = log(more_holds);
    let period = app.choose(PeriodKind::Month, "2019-08").overview().period;
    let figure = Figure::Lag(Step { from: 0, to: 1 });
    let change = Change { figure, now: period.now, before: period.before.unwrap(), member: None };
    let hold = Dimension::Status("On hold".into());
    let viewer = app.session.viewer().unwrap();
    let split = viewer.explain(&app.query, &change, Some(&hold)).unwrap();
    assert_eq!(split.dimensions[0], Dimension::Product);
    assert_eq!(split.dimensions[1..], [Dimension::Path, Dimension::CurrentStatus, hold.clone()]);
    assert_eq!(split.by, hold);
    // Four lines in ten more are held, for four days each.
    assert!((split.total.mix.to_f64() - 1.6).abs() < 0.3, "{}", split.total.mix);
    assert!(split.total.rate.to_f64().abs() < 0.3, "{}", split.total.rate);
}
