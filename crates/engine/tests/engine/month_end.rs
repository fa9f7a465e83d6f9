//! Figures that would mislead someone who is closing a month.

use milepost_model::{
    Day, Settings,
    period::PeriodKind,
    protocol::Export,
    query::{Booking, DateRange, Dimension, Filter, LagSort, LagUnit, Period},
    report::{
        Tally,
        lags::Estimate,
        quality::{Oddity, Topic},
    },
    selection::{Flow, LineSet},
};

use crate::{
    invariants::behind,
    support::{App, day, load, load_one},
};

fn open(text: &str) -> App {
    let mut app = App::on("2026-01-15", Settings::default());
    assert_eq!(app.add(&[("orders.csv", text)]), []);
    app
}

macro_rules! fixture {
    ($name:literal) => {
        open(include_str!(concat!("../../../../tests/inputs/", $name)))
    };
}

fn keep(app: &mut App, product: &str) {
    app.query.filters =
        vec![Filter { dimension: Dimension::Product, values: vec![product.into()].into() }];
}

fn between(from: &str, to: &str) -> DateRange {
    DateRange { from: Some(day(from)), to: Some(day(to)) }
}

fn shown(tally: Tally) -> String {
    format!("{} for {}", tally.lines, tally.amount)
}

fn closing(app: &App) -> String {
    let report = app.balances();
    let balance = report.total.balances.last().unwrap().unwrap().figure();
    format!("{} {balance}", report.periods.last().unwrap().last)
}

/// Runs of lines as (product, how many, order day, lag if they have shipped).
fn shipments(runs: &[(&str, usize, &str, Option<i32>)], as_of: &str) -> App {
    let lines = runs.iter().flat_map(|run| std::iter::repeat_n(run, run.1)).enumerate();
    let rows = lines.map(|(order, &(product, _, ordered, lag))| {
        let shipped = lag.map(|lag| Day(day(ordered).0 + lag).to_string()).unwrap_or_default();
        format!("{order},{product},{ordered},{shipped}\n")
    });
    let mut app =
        load_one("order,product,order_date,ship_date\n".to_owned() + &rows.collect::<String>());
    app.query.as_of = Some(day(as_of));
    app
}

#[test]
fn a_filtered_product_closes_where_its_row_does() {
    let mut app = fixture!("late-cancel.csv");
    keep(&mut app, "Bolt");
    assert_eq!(closing(&app), "2025-03 100");
    let overview = app.overview_of(PeriodKind::YearToDate);
    let sales = overview.sales.unwrap();
    assert_eq!(sales.now.amount.to_string(), "100");
    app.query.lines.selection =
        LineSet::MovedOn { from: overview.period.from, to: overview.period.to }.into();
    assert_eq!(app.cells(Export::Lines, "order_amount counted_amount"), ["100|100", "900|0"]);
    assert_eq!(shown(behind(&app, app.query.lines.selection.clone())), "2 for 100");
}

#[test]
fn a_cancellation_after_the_last_sale_is_in_the_closing_balance_of_its_year() {
    let mut app = fixture!("late-cancel.csv");
    app.query.as_of = Some(day("2025-02-28"));
    assert_eq!(closing(&app), "2025-02 100");
    app.query.year_start = 2;
    assert_eq!(closing(&app), "2025-01 1000");
}

#[test]
fn a_lapsed_product_is_compared_with_the_whole_of_last_year() {
    let mut app = fixture!("lapsed.csv");
    keep(&mut app, "Bolt");
    let overview = app.overview_of(PeriodKind::YearToDate);
    let sales = overview.sales.unwrap();
    assert_eq!([sales.now, sales.before.unwrap()].map(|it| it.amount.to_string()), ["200", "5100"]);
}

#[test]
fn money_in_no_line_is_named_beside_the_lines() {
    let mut app = load(&[
        ("orders.csv", "order,product,order_date,amount\n1,a,2016-07-05,10\n"),
        ("sales.csv", "month,product,amount\n2016-05,a,7\n2016-06,a,5\n"),
    ]);
    let overview = app.overview_of(PeriodKind::YearToDate);
    let sales = overview.sales.unwrap();
    app.query.lines.selection =
        LineSet::MovedOn { from: overview.period.from, to: overview.period.to }.into();
    let window = app.session.viewer().unwrap().lines(&app.query, 0, 0).unwrap();
    let figures = [sales.now.amount, window.total.amount, window.without_lines];
    assert_eq!(figures.map(|it| it.to_string()), ["22", "10", "12"]);
}

#[test]
fn the_headline_lag_counts_waiting_lines() {
    let mut runs = vec![("a", 4, "2016-06-01", Some(2)), ("a", 2, "2016-06-01", Some(15))];
    runs.push(("a", 4, "2016-06-10", None));
    let figures = shipments(&runs, "2016-06-30").overview_of(PeriodKind::All).now.lag.unwrap();
    let adjusted = figures.adjusted.unwrap();
    assert_eq!(figures.spread.unwrap().p50, 2);
    assert_eq!((adjusted.p50, adjusted.p90), (Estimate::Reached(15), Estimate::AtLeast(20)));
    assert_eq!(adjusted.mean.to_string(), "11.8");
    let just_ordered =
        shipments(&[("a", 1, "2016-06-01", Some(40)), ("a", 9, "2016-06-30", None)], "2016-06-30");
    assert_eq!(
        just_ordered.overview_of(PeriodKind::All).now.lag.unwrap().adjusted.unwrap().p50,
        Estimate::TOO_EARLY
    );
}

#[test]
fn a_ranking_puts_neither_small_nor_unfinished_groups_first() {
    let mut app = shipments(
        &[
            ("fast", 10, "2016-06-01", Some(4)),
            ("slow", 10, "2016-06-01", Some(9)),
            ("stuck", 10, "2016-06-01", None),
            ("new", 10, "2016-06-29", None),
            ("tiny", 2, "2016-01-01", Some(90)),
        ],
        "2016-06-30",
    );
    for sort in [LagSort::P50, LagSort::P90, LagSort::Mean] {
        for (ascending, order) in
            [(false, "stuck slow fast new tiny"), (true, "fast slow new stuck tiny")]
        {
            (app.query.lag.sort, app.query.lag.ascending) = (sort, ascending);
            let groups: Vec<_> = app.lags().groups.into_iter().map(|it| it.member.key).collect();
            assert_eq!(groups.join(" "), order, "{sort:?}");
        }
    }
}

#[test]
fn the_lags_export_has_products_that_only_wait() {
    let rows = fixture!("waiting-only.csv")
        .cells(Export::Lags, "product_code lines lines_waiting p50_days");
    assert_eq!(rows, ["(all)|2|1|1", "Bolt|2|0|1", "Nut|0|1|"]);
}

#[test]
fn an_extract_of_finished_lines_gives_only_a_lower_bound_for_recent_months() {
    let runs = [("a", 40, "2016-01-05", Some(100)), ("a", 40, "2016-06-01", Some(1))];
    let mut app = shipments(&runs, "2016-06-30");
    let overview = app.choose(PeriodKind::Month, "2016-06").overview();
    assert_eq!(overview.now.lag.unwrap().adjusted.unwrap().p50, Estimate::AtLeast(1));
    let group = &overview.lag_groups[0];
    for figures in [overview.pipeline[0].onward.unwrap(), group.figures, group.steps[0]] {
        assert!(figures.has_bounded_mean() && figures.waiting == 0);
        assert_eq!(figures.adjusted.unwrap().p50, Estimate::AtLeast(1));
    }
    let trend = app.lags().trend;
    assert_eq!(trend[0].adjusted.unwrap().p50, Estimate::Reached(100));
    assert_eq!(trend[5].adjusted.unwrap().p50, Estimate::AtLeast(1));
    assert_eq!(app.lags().figures.adjusted.unwrap().p90, Estimate::Reached(100));

    app.query.dates.from = Some(day("2016-06-01"));
    let lags = app.lags();
    for figures in [lags.figures, lags.steps[0].figures, lags.groups[0].figures] {
        assert_eq!(figures.adjusted.unwrap().p50, Estimate::AtLeast(1));
    }
    assert_eq!(app.cells(Export::Lags, "p50_days adjusted_p50_days"), ["1|", "1|"]);
}

#[test]
fn the_months_of_on_time_delivery_are_the_same_under_any_filter() {
    let mut app = open(
        "order,product,order_date,due_date,delivered_date\n\
         1,a,2016-01-04,2016-01-10,2016-01-09\n\
         2,b,2016-02-04,2016-02-10,2016-02-19\n\
         3,a,2016-03-04,2016-03-10,2016-03-11\n",
    );
    let due = |app: &App| -> Vec<u64> {
        app.open_orders().delivery.unwrap().months.iter().map(|it| it.1.lines_due).collect()
    };
    assert_eq!(due(&app), [1, 1, 1]);
    keep(&mut app, "b");
    assert_eq!(due(&app), [0, 1, 0]);
}

#[test]
fn years_are_not_compared_where_much_is_undated() {
    let is_much_undated = |amount: u32| {
        let rows = format!(
            "1,2015-01-05,2015-01-09,50\n2,2016-01-05,2016-01-09,40\n3,,2016-01-09,{amount}\n"
        );
        load_one(format!("order,order_date,ship_date,amount\n{rows}"))
            .overview()
            .balances
            .is_much_undated
    };
    assert_eq!([10, 11].map(is_much_undated), [false, true]);
}

#[test]
fn a_months_on_time_is_not_hidden_by_that_of_all_dates() {
    let mut app = fixture!("hand.csv");
    app.query.as_of = Some(day("2025-05-31"));
    let all = app.overview_of(PeriodKind::All).now.delivery.unwrap();
    assert_eq!((all.lines_on_time, all.lines_due), (6, 10));
    let may = app.choose(PeriodKind::Month, "2025-05").overview().now.delivery.unwrap();
    assert_eq!((may.lines_on_time, may.lines_due), (0, 1));
}

#[test]
fn the_overviews_sales_follow_both_ends_of_the_date_filter() {
    let mut app = fixture!("hand.csv");
    for (from, to, sales) in [
        ("2025-03-01", "2025-04-30", ["2100", "700"]),
        ("2025-02-15", "2025-04-16", ["1000", "700"]),
        ("2025-01-01", "2025-03-02", ["1700", "300"]),
    ] {
        app.query.dates = between(from, to);
        let headline = app.overview().sales.unwrap();
        assert_eq!([headline.now, headline.before.unwrap()].map(|it| it.amount.to_string()), sales);
        assert_eq!((app.overview().period.from, app.overview().period.to), (day(from), day(to)));
    }
}

#[test]
fn a_quarter_that_the_filter_cuts_is_marked_as_a_part() {
    let mut app = fixture!("hand.csv");
    app.query.balance.period = Period::Quarter;
    assert!(app.balances().periods.iter().all(|span| !span.is_part));
    app.query.dates = between("2024-02-01", "2024-10-31");
    let parts: Vec<_> = app.balances().periods.iter().map(|span| span.is_part).collect();
    assert_eq!(parts, [true, false, false, true]);
}

#[test]
fn balances_booked_at_another_milestone_say_so() {
    let mut app = fixture!("late-cancel.csv");
    assert_eq!(app.cells(Export::Balances, "booked_at")[0], "?");
    app.query.balance.booking = Booking::Milestone("ship".into());
    assert_eq!(app.cells(Export::Balances, "booked_at")[0], "ship");
    let table = app.session.viewer().unwrap().export(&app.query, Export::Balances).unwrap();
    assert_eq!(table.file_stem, "balances-booked-at-ship");
}

#[test]
fn an_open_line_is_worth_what_is_outstanding() {
    let app = fixture!("partial.csv");
    let report = app.open_orders();
    assert_eq!([report.open, app.overview().open].map(shown), ["3 for 5101"; 2]);
    let january = &report.months[0];
    assert_eq!(
        [january.ordered, january.completed, january.closing].map(shown),
        ["2 for 15000", "0 for 9900", "2 for 5100"]
    );
    let completed = LineSet::FlowValue { month: january.month, flow: Flow::Completed };
    assert_eq!(shown(behind(&app, completed)), "1 for 9900");
}

#[test]
fn an_open_quantity_column_says_what_is_outstanding() {
    let app = load_one(
        "order_number,product_code,order_date,quantity,open_quantity,amount\n\
        1,a,2016-07-01,10,4,50\n2,a,2016-07-02,10,0,50\n3,b,2016-07-03,2,2,8\n",
    );
    let report = app.open_orders();
    assert_eq!(
        [report.open, report.months[0].closing, report.months[0].completed].map(shown),
        ["2 for 28", "2 for 28", "1 for 80"]
    );
}

#[test]
fn an_undated_cancellation_comes_after_the_lines_own_events() {
    let mut app = fixture!("status-now.csv");
    let rows = app.cells(Export::Balances, "product_code month month_order_amount");
    assert_eq!(rows[..2], ["Bolt|2025-01|1000", "Bolt|2025-02|-900"]);
    app.query.as_of = Some(day("2025-02-19"));
    assert_eq!(app.snapshot("order_number state")[1], "2|open");
    app.query.as_of = Some(day("2025-02-20"));
    assert_eq!(app.snapshot("order_number state")[1], "2|cancelled");
}

#[test]
fn waiting_hours_run_to_the_extracts_last_moment() {
    let mut app = fixture!("hours.csv");
    app.query.lag.unit = LagUnit::Hours;
    // Two lines took 1.5 and 2 hours, and the third was ordered at the last moment.
    assert_eq!(app.lags().figures.adjusted.unwrap().mean.to_string(), "1.1667");
    app.query.as_of = Some(day("2025-01-12"));
    assert_eq!(app.lags().figures.adjusted.unwrap().p90, Estimate::AtLeast(39));
}

#[test]
fn milestones_reversed_within_a_day_are_flagged_unless_one_has_no_time() {
    let app = load_one(
        "order,order_date,ship_date\n1,2016-07-01 10:00,2016-07-01 09:59\n2,2016-07-01 10:00,2016-07-01 10:00\n\
        3,2016-07-01 10:00,2016-07-01 00:00\n4,2016-07-01 10:00,2016-07-02 09:00\n",
    );
    assert_eq!(
        app.cells(Export::Finding(Topic::Line(Oddity::OutOfSequence)), "order_number"),
        ["1"]
    );
}

#[test]
fn on_time_is_judged_at_the_milestone_that_means_delivered() {
    let mut app = load_one(
        "order,order_date,ship_date,delivery_date,payment_date,requested_date\n\
        1,2016-07-01,2016-07-02,2016-07-04,2016-08-20,2016-07-05\n\
        2,2016-07-01,2016-07-03,2016-07-09,2016-08-21,2016-07-05\n",
    );
    let on_time = |app: &App| app.overview().now.delivery.unwrap().lines_on_time;
    assert_eq!(app.inventory().milestones.last().unwrap().key, "pay");
    assert_eq!(on_time(&app), 1);
    for (key, expected) in [("ship", 2), ("pay", 0)] {
        app.edit(|settings, inventory| {
            settings.process.insert(inventory.process.clone()).delivered = Some(key.into());
        });
        assert_eq!(on_time(&app), expected);
    }
}

#[test]
fn the_milestone_that_means_shipped_stands_in_for_a_delivery() {
    let mut app = load_one(
        "order,order_date,pick_date,invoice_date,ship_date,requested_date\n\
        1,2016-07-01,2016-07-02,2016-07-07,2016-07-09,2016-07-05\n",
    );
    assert_eq!(app.overview().now.delivery.unwrap().lines_on_time, 0);
    app.edit(|settings, inventory| {
        settings.process.insert(inventory.process.clone()).shipped = Some("pick".into());
    });
    assert_eq!(app.overview().now.delivery.unwrap().lines_on_time, 1);
}
