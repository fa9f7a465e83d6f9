//! Histories in which one known thing happened, and what the search makes of each.

use std::fmt::Write;

use futures::executor::block_on;
use milepost_model::{
    Day, Decimal,
    period::PeriodKind,
    protocol::Export,
    query::{Dimension, LagUnit},
    report::causes::Causes,
};

use crate::{
    shapes::dice::Dice,
    support::{App, day, load_one},
};

/// An order of 2018 or 2019. Its depot mostly follows its zone, and it ships in 1 to 5 days.
struct Order {
    number: usize,
    placed: Day,
    zone: usize,
    depot: usize,
    van: usize,
    lines: usize,
    /// `None` if it never ships.
    days: Option<i32>,
    /// For a further column.
    note: String,
}

impl Order {
    fn is_since(&self, first: &str) -> bool {
        self.placed >= day(first)
    }

    fn delay(&mut self, holds: bool, days: i32) {
        self.days = self.days.map(|own| own + days * i32::from(holds));
    }
}

const END: &str = "2019-12-31";
const AUGUST: &str = "2019-08-01";

fn rows(orders: usize, seed: u64, twist: impl Fn(&mut Order, &mut Dice)) -> Vec<String> {
    let (mut dice, mut rows) = (Dice::new(seed), Vec::new());
    for number in 0..orders {
        let zone = dice.below(6);
        let mut order = Order {
            number,
            placed: Day(day("2018-01-01").0 + (number * 730 / orders) as i32),
            zone,
            depot: if dice.one_in(4) { dice.below(3) } else { zone % 3 },
            van: dice.below(4),
            lines: 1,
            days: Some(1 + dice.within(0..3) + dice.within(0..3)),
            note: String::new(),
        };
        twist(&mut order, &mut dice);
        let Order { number, placed, zone, depot, van, note, .. } = &order;
        let shipped = order.days.and_then(|days| Day(placed.0 + days).by(day(END)));
        for product in 0..order.lines {
            let mut row = format!("{number},P{product},z{zone},d{depot},v{van},{note},{placed},");
            shipped.iter().for_each(|day| write!(row, "{day}").unwrap());
            rows.push(row + "\n");
        }
    }
    rows
}

fn load_rows(rows: &[String]) -> App {
    let heading = "order_number,product_code,zone,depot,van,band,order_date,ship_date\n";
    load_one(heading.to_owned() + &rows.concat())
}

fn history(twist: impl Fn(&mut Order, &mut Dice)) -> App {
    load_rows(&rows(6_000, 1, twist))
}

fn slow_depot(order: &mut Order, _: &mut Dice) {
    order.delay(order.depot == 1 && order.is_since(AUGUST), 3);
}

fn found(app: &App) -> Vec<String> {
    app.cells(Export::Causes, "kind segment since")
}

fn causes(app: &App) -> Causes {
    block_on(app.session.viewer().unwrap().causes(&app.query)).unwrap()
}

#[track_caller]
fn assert_near(figure: Decimal, expected: f64) {
    assert!((figure.to_f64() - expected).abs() <= expected / 12.0, "{figure} isn't {expected}");
}

#[test]
fn a_segment_that_got_slower_is_named_and_not_the_zones_that_go_with_it() {
    let app = history(slow_depot);
    assert_eq!(app.cells(Export::Causes, "from to"), ["order|ship"]);
    assert_eq!(found(&app), ["rate|depot=d1|2019-08"]);
    let cause = &causes(&app).found[0];
    assert_near(cause.added, 3.0);
    // No other line changed, so its part is all of the overall change.
    let share = cause.shares[1].to_f64() / 100.0;
    assert_near(cause.contribution, 3.0 * share);
    assert_near(cause.overall, 3.0 * share);
    assert!(!cause.is_lower_bound);
    let [july, august] = [cause.months[18], cause.months[19]];
    assert_near(july.segment.mean.unwrap(), 3.0);
    assert_near(august.segment.mean.unwrap(), 6.0);
    assert_near(august.rest.mean.unwrap(), 3.0);
}

#[test]
fn a_cause_opens_as_many_lines_as_it_counts() {
    let app = history(slow_depot);
    let (cause, mut query) = (&causes(&app).found[0], app.query.clone());
    query.filter_to(&Dimension::Attribute("depot".into()), "d1");
    query.open_lines(cause.selection());
    let opened = app.session.viewer().unwrap().lines(&query, 0, 0).unwrap().total.lines;
    let is_of_it = |row: &&String| row.starts_with("d1|") && row[3..] >= *AUGUST;
    let written = app.snapshot("depot order_date").iter().filter(is_of_it).count() as u64;
    assert_eq!((cause.lines, opened), (written, written));
}

#[test]
fn a_pair_is_named_where_neither_half_explains_it() {
    let app = history(|it, _| it.delay(it.zone == 2 && it.van == 3 && it.is_since(AUGUST), 5));
    assert_eq!(found(&app), ["rate|van=v3; zone=z2|2019-08"]);
}

#[test]
fn two_causes_are_both_found_and_the_weightier_comes_first() {
    let app = history(|it, _| {
        it.delay(it.van == 0 && it.is_since("2019-10-01"), 4);
        it.delay(it.depot == 2 && it.is_since("2019-03-01"), 2);
    });
    assert_eq!(found(&app), ["rate|depot=d2|2019-03", "rate|van=v0|2019-10"]);
}

#[test]
fn a_slow_segment_that_grew_is_no_slowdown_of_the_depot_that_serves_it() {
    let app = history(|it, dice| {
        if it.is_since(AUGUST) && dice.one_in(3) {
            (it.zone, it.depot) = (4, 1);
        }
        it.delay(it.zone == 4, 6);
    });
    assert_eq!(found(&app), ["mix|zone=z4|2019-08"]);
    let cause = &causes(&app).found[0];
    assert_near(cause.added, 6.0);
    assert_near(cause.shares[0], 100.0 / 6.0);
    assert_near(cause.shares[1], 100.0 * 4.0 / 9.0);
}

#[test]
fn a_segment_that_always_was_slow_is_standing() {
    let app = history(|it, _| it.delay(it.van == 2, 2));
    assert_eq!(found(&app), ["standing|van=v2|"]);
    assert_near(causes(&app).found[0].added, 2.0);
}

#[test]
fn a_slowdown_of_every_line_names_no_segment() {
    assert_eq!(found(&history(|it, _| it.delay(it.is_since(AUGUST), 2))), ["rate|(all)|2019-08"]);
}

#[test]
fn lines_that_never_ship_count_as_slow() {
    let app =
        history(|it, _| _ = it.days.take_if(|_| it.van == 1 && it.placed >= day("2019-11-01")));
    assert_eq!(found(&app), ["rate|van=v1|2019-11"]);
    assert!(causes(&app).found[0].is_lower_bound);
}

#[test]
fn nothing_is_found_where_nothing_changed_although_an_orders_lines_move_together() {
    for seed in 0..5 {
        let app = load_rows(&rows(1_500, seed, |it, dice| it.lines = 1 + dice.below(5).pow(2)));
        let Causes { found, searched } = causes(&app);
        assert_eq!(found, []);
        assert_eq!(searched, Some((day("2018-01-01").month(), day(END).month())));
    }
}

#[test]
fn one_large_late_order_is_no_cause() {
    let app = history(|it, _| {
        if it.number == 5_800 {
            (it.lines, it.days) = (150, Some(15));
        }
    });
    assert_eq!(found(&app), [""; 0]);
}

#[test]
fn the_others_are_no_slower_for_one_segment_getting_faster() {
    let app = history(|it, _| it.delay(it.depot == 0 && !it.is_since("2018-05-01"), 4));
    assert_eq!(found(&app), [""; 0]);
}

#[test]
fn a_delay_that_has_passed_is_only_found_for_the_time_that_it_lasted() {
    let is_in_it = |it: &Order| it.is_since("2019-01-01") && !it.is_since("2019-10-01");
    let mut app = history(|it, _| it.delay(it.van == 0 && is_in_it(it), 4));
    assert!(!found(&app).iter().any(|it| it.starts_with("rate")), "{:?}", found(&app));
    assert_eq!(found(app.choose(PeriodKind::Quarter, "2019-05")), ["rate|van=v0|2019-01"]);
}

#[test]
fn a_column_that_restates_the_outcome_is_never_named() {
    let notes: [fn(&Order) -> String; 3] = [
        |it| if it.days > Some(4) { "red" } else { "green" }.into(),
        |it| format!("band {}", it.days.unwrap() / 2),
        |it| format!("in month {}", Day(it.placed.0 + it.days.unwrap()).month().number()),
    ];
    for note in notes {
        let app = history(|it, dice| {
            slow_depot(it, dice);
            it.note = note(it);
        });
        assert!(app.inventory().dimensions.contains(&Dimension::Attribute("band".into())));
        assert_eq!(found(&app), ["rate|depot=d1|2019-08"]);
    }
}

#[test]
fn a_column_that_is_filled_on_shipping_is_no_cause_of_not_shipping() {
    let app = history(|it, dice| {
        it.days.take_if(|_| it.van == 1 && it.placed >= day("2019-10-01") && dice.one_in(2));
        let has_shipped = it.days.is_some_and(|days| it.placed.0 + days <= day(END).0);
        it.note = if has_shipped { dice.pick(&["box", "bag"]) } else { "" }.into();
    });
    assert_eq!(found(&app), ["rate|van=v1|2019-10"]);
}

#[test]
fn a_mode_whose_lags_are_all_far_longer_is_a_cause_and_no_label() {
    assert_eq!(found(&history(|it, _| it.delay(it.van == 2, 20))), ["standing|van=v2|"]);
}

#[test]
fn the_search_follows_the_filters_the_date_and_the_unit() {
    let mut app = history(slow_depot);
    app.query.lag.unit = LagUnit::WorkingDays;
    assert_near(app.rows(Export::Causes)[0]["added_working_days"].parse().unwrap(), 15.0 / 7.0);
    app.query.lag.unit = LagUnit::Days;

    app.query.as_of = Some(day("2019-07-31"));
    assert_eq!(found(&app), [""; 0]);
    app.query.as_of = None;
    let depot = Dimension::Attribute("depot".into());
    app.query.filter_to(&depot, "d0");
    assert_eq!(found(&app), [""; 0]);
    app.query.filter_to(&depot, "d1");
    assert_eq!(found(&app), ["rate|(all)|2019-08"]);
}

#[test]
fn too_little_history_is_not_searched() {
    assert_eq!(causes(&load_rows(&rows(20, 1, slow_depot))), Causes::default());
    let mut app = history(slow_depot);
    app.query.as_of = Some(day("2017-06-01"));
    assert_eq!(causes(&app), Causes::default());
}

#[test]
fn a_sample_of_many_lines_counts_them_all_whatever_the_order_of_the_rows() {
    let mut rows = rows(40_000, 2, |it, dice| {
        slow_depot(it, dice);
        it.lines = 4;
    });
    let app = load_rows(&rows);
    assert_eq!(found(&app), ["rate|depot=d1|2019-08"]);
    let is_of_it = |row: &&String| row.contains(",d1,") && row.split(',').nth(6) >= Some(AUGUST);
    assert_eq!(causes(&app).found[0].lines, rows.iter().filter(is_of_it).count() as u64);
    rows.reverse();
    assert_eq!(causes(&load_rows(&rows)), causes(&app));
}
