//! When open lines will arrive, and which will be late.

use futures::executor::block_on;
use milepost_model::{
    Day, Decimal,
    period::PeriodKind,
    protocol::Export,
    query::{Dimension, Filter},
    report::{
        Tally,
        forecast::{Forecast, Predictor, RowsOf},
    },
    selection::{LineSet, Standing},
};

use crate::{
    shapes::dice::Dice,
    support::{App, day, load_one},
};

const HEADER: &str = "order_number,product_code,customer_number,carrier,amount,\
    request_delivery_date,order_date,ship_date,delivery_date";
const DATES: &str = "order_number early_date expected_date late_date";

struct Order {
    number: usize,
    carrier: &'static str,
    due: Day,
    /// When it was ordered, shipped and delivered.
    days: [Day; 3],
}

/// Ten orders a day through 2019. They ship in 1 to 5 days, and take 1 to 4 more by air or 2 to 13
/// by road.
fn orders(seed: u64) -> Vec<Order> {
    let mut dice = Dice::new(seed);
    let order = |number: usize| {
        let ordered = day("2019-01-01").0 + number as i32 / 10;
        let (carrier, transit) = if dice.one_in(2) { ("Air", 1..5) } else { ("Road", 2..14) };
        let shipped = ordered + dice.within(1..6);
        let days = [ordered, shipped, shipped + dice.within(transit)].map(Day);
        Order { number, carrier, due: Day(ordered + 10), days }
    };
    (0..3650).map(order).collect()
}

/// The orders as a file that was exported on a day, with a last column that `remark` fills.
fn exported(orders: &[Order], on: &str, remark: fn(&Order, Day) -> &'static str) -> App {
    let row = |order: &Order| {
        let Order { number, carrier, due, days } = order;
        let dates = days.map(|it| it.by(day(on)).map(|it| it.to_string()).unwrap_or_default());
        let (product, customer, dates) = (number % 7, number % 11, dates.join(","));
        let remark = remark(order, day(on));
        format!("A{number},P{product},C{customer},{carrier},10,{due},{dates},{remark}\n")
    };
    let rows: String = orders.iter().filter(|it| it.days[0] <= day(on)).map(row).collect();
    load_one(format!("{HEADER},band\n{rows}"))
}

fn forecast(app: &App, rows_of: RowsOf) -> Forecast {
    block_on(app.session.viewer().unwrap().forecast(&app.query, rows_of, 10)).unwrap()
}

fn tally(lines: u64, amount: u64) -> Tally {
    Tally { lines, amount: Decimal::whole(amount) }
}

/// Through 2019 every order ships after 3 days and is delivered after 5 more. Some orders of the
/// new year are still open on 29 January.
fn like_clockwork() -> App {
    let row = |number: i32| {
        let ordered = day("2019-01-01").0 + number;
        let [due, ordered, shipped, delivered] =
            [5 + number % 7, 0, 3, 8].map(|days| Day(ordered + days));
        format!("A{number},P1,C1,Air,10,{due},{ordered},{shipped},{delivered}\n")
    };
    let open = "\
O1,P1,C1,Air,100,2020-01-29,2020-01-24,2020-01-27,
O2,P1,C2,Air,40,2020-02-03,2020-01-27,,
O2,P2,C2,Air,70,2020-02-02,2020-01-27,,
O2,P3,C2,Air,5,2020-02-04,2020-01-27,,
O3,P1,C1,Air,1000,2020-03-01,2020-01-29,,
O4,P1,C2,Air,7,,2020-01-29,,
";
    load_one(format!("{HEADER}\n{}{open}", (0..365).map(row).collect::<String>()))
}

#[test]
fn each_open_line_gets_its_date_and_its_standing() {
    assert_eq!(
        like_clockwork().cells(Export::Forecast, &format!("{DATES} standing")),
        [
            "O1|2020-02-01|2020-02-01|2020-02-01|overdue",
            "O2|2020-02-04|2020-02-04|2020-02-04|likely_late",
            "O2|2020-02-04|2020-02-04|2020-02-04|likely_late",
            "O2|2020-02-04|2020-02-04|2020-02-04|on_track",
            "O3|2020-02-06|2020-02-06|2020-02-06|on_track",
            "O4|2020-02-06|2020-02-06|2020-02-06|",
        ]
    );
}

#[test]
fn the_headline_adds_up_and_each_figure_opens_its_lines() {
    let mut app = like_clockwork();
    let found = forecast(&app, RowsOf::Lines);
    let figures = [
        (LineSet::Standing(Standing::Overdue), found.overdue, tally(1, 100)),
        (LineSet::Standing(Standing::LikelyLate), found.likely_late, tally(2, 110)),
        (LineSet::Standing(Standing::OnTrack), found.on_track, tally(2, 1005)),
        (LineSet::Standing(Standing::Unrated), found.unrated, tally(1, 7)),
        (LineSet::AtRisk, found.at_risk, tally(3, 210)),
    ];
    for (set, figure, expected) in figures {
        app.query.open_lines(set.into());
        let opened = app.session.viewer().unwrap().lines(&app.query, 0, 10).unwrap();
        assert_eq!((figure, opened.total), (expected, expected));
    }
    assert_eq!(
        app.cells(Export::Lines, "order_amount expected_date miss_probability"),
        ["100|2020-02-01|1", "70|2020-02-04|0.9999", "40|2020-02-04|0.9999"]
    );
    assert!(!app.csv(Export::Snapshot).contains("expected_date"));
}

#[test]
fn the_value_at_risk_rolls_up_by_order_and_by_customer() {
    let app = like_clockwork();
    let rows = |rows_of| {
        let rows = forecast(&app, rows_of).rows.into_iter();
        rows.map(|it| {
            format!("{} {} {} of {}", it.customer.key, it.order, it.at_risk.amount, it.open.amount)
        })
        .collect::<Vec<_>>()
    };
    assert_eq!(rows(RowsOf::Lines)[..3], ["C1 O1 100 of 100", "C2 O2 70 of 70", "C2 O2 40 of 40"]);
    assert_eq!(
        rows(RowsOf::Orders),
        ["C2 O2 110 of 115", "C1 O1 100 of 100", "C1 O3 0 of 1000", "C2 O4 0 of 7"]
    );
    assert_eq!(rows(RowsOf::Customers), ["C2 O2 110 of 122", "C1 O1 100 of 1100"]);
}

#[test]
fn the_value_to_ship_is_that_of_unshipped_lines_that_leave_within_the_period() {
    let mut app = like_clockwork();
    let to_ship = |app: &App, end: &str, value: f64| {
        let (by, found) = forecast(app, RowsOf::Lines).to_ship.unwrap();
        assert_eq!(by, day(end));
        assert!((found.to_f64() / value - 1.0).abs() < 0.02, "{found} is not {value}");
    };
    to_ship(&app, "2020-01-31", 115.0);
    to_ship(app.choose(PeriodKind::Quarter, ""), "2020-03-31", 1122.0);
}

#[test]
fn forecasts_come_true_as_often_as_they_say() {
    let orders = orders(1);
    let mut app = exported(&orders, "2019-12-31", |_, _| "");
    let (mut lines, mut in_range, mut misses, mut foreseen) = (0.0, 0.0, 0.0, 0.0);
    for month in 7..=12 {
        app.query.as_of = Day::from_ymd(2019, month, 10);
        for row in app.rows(Export::Forecast).iter().filter(|it| !it["late_date"].is_empty()) {
            let order = &orders[row["order_number"][1..].parse::<usize>().unwrap()];
            let range = day(&row["early_date"])..=day(&row["late_date"]);
            lines += 1.0;
            in_range += f64::from(range.contains(&order.days[2]));
            misses += f64::from(order.days[2] > order.due);
            foreseen += row["miss_probability"].parse::<f64>().unwrap();
        }
    }
    assert!(lines > 400.0 && (0.75..0.92).contains(&(in_range / lines)), "{in_range} of {lines}");
    assert!((foreseen / misses - 1.0_f64).abs() < 0.1, "{foreseen} for {misses}");

    let found = forecast(&app, RowsOf::Lines);
    let backtest = found.backtest.unwrap();
    assert_eq!(found.predictors, [Predictor::Dimension(Dimension::Attribute("carrier".into()))]);
    assert!(backtest.days_off * 3 < backtest.due_days_off * 2, "{backtest:?}");
}

#[test]
fn a_past_date_uses_nothing_later_not_even_a_column_that_was_filled_in_afterwards() {
    type Remark = fn(&Order, Day) -> &'static str;
    let remarks: [Remark; 5] = [
        |_, _| "",
        // Filled in on delivery.
        |it, on| match it.days[2].by(on) {
            Some(delivered) => ["Quick", "Slow"][usize::from(delivered.0 - it.days[1].0 > 4)],
            None => "",
        },
        // Filled in on delivery, for some of the slow ones only.
        |it, on| {
            let is_blamed = it.days[2] <= on && it.days[2].0 - it.days[1].0 > 4;
            ["", "Weather"][usize::from(is_blamed && it.number % 4 > 0)]
        },
        // The way that it has gone so far.
        |it, on| match it.days.iter().filter(|&&day| day <= on).count() {
            3 => ["Direct", "By the depot"][usize::from(it.days[2].0 - it.days[1].0 > 4)],
            passed => ["Begun", "Under way"][passed - 1],
        },
        // Kept up to date for open lines too.
        |it, on| ["Green", "Red"][usize::from(it.days[2].min(on) > it.due)],
    ];
    let orders = orders(2);
    let then = exported(&orders, "2019-09-15", |_, _| "");
    for (nth, remark) in remarks.into_iter().enumerate() {
        let mut later = exported(&orders, "2019-12-31", remark);
        later.query.as_of = Some(day("2019-09-15"));
        assert!(later.csv(Export::Forecast) == then.csv(Export::Forecast), "column {nth}");
        assert_eq!(forecast(&later, RowsOf::Lines), forecast(&then, RowsOf::Lines));
    }
}

#[test]
fn neither_a_filter_nor_the_order_of_the_rows_changes_a_date() {
    let mut orders = orders(3);
    let all = exported(&orders, "2019-12-31", |_, _| "").rows(Export::Forecast);
    Dice::new(3).shuffle(&mut orders);
    let mut app = exported(&orders, "2019-12-31", |_, _| "");
    app.query
        .filters
        .push(Filter { dimension: Dimension::Product, values: vec!["P3".into()].into() });
    let kept: Vec<_> = all.into_iter().filter(|row| row["product_code"] == "P3").collect();
    assert!(kept.len() > 5);
    assert_eq!(app.rows(Export::Forecast), kept);
}

#[test]
fn a_thin_history_gives_no_forecast_but_still_says_what_is_overdue() {
    let app = load_one(format!(
        "{HEADER}
A,P1,C1,Air,10,2020-01-09,2020-01-01,2020-01-03,2020-01-08
B,P1,C1,Air,20,2020-01-09,2020-01-02,2020-01-04,
C,P1,C1,Air,40,2020-01-20,2020-01-10,,
"
    ));
    let found = forecast(&app, RowsOf::Lines);
    assert_eq!((found.backtest, found.to_ship), (None, None));
    assert_eq!((found.overdue, found.unrated), (tally(1, 20), tally(1, 40)));
    let columns = format!("{DATES} miss_probability");
    assert_eq!(app.cells(Export::Forecast, &columns), ["B||||1", "C||||"]);
}

#[test]
fn a_line_that_only_awaits_its_payment_has_its_delivery_and_is_not_at_risk() {
    let app = load_one(
        "order_number,amount,request_delivery_date,order_date,delivery_date,payment_date
A,10,2020-01-09,2020-01-01,2020-01-08,2020-01-30
B,20,2020-01-09,2020-01-02,2020-01-12,
",
    );
    let columns = format!("{DATES} miss_probability standing");
    assert_eq!(
        app.cells(Export::Forecast, &columns),
        ["B|2020-01-12|2020-01-12|2020-01-12|1|delivered"]
    );
    assert_eq!(forecast(&app, RowsOf::Lines).at_risk, tally(0, 0));
}
