//! Explain, on changes that are small enough to work out by hand.

use milepost_model::{
    Day, Decimal,
    period::PeriodKind,
    query::{Dimension, Measure},
    report::{
        Member,
        explanation::{Change, Explanation, Figure, Part},
        lags::Step,
    },
    scorecard::ScoreColumn,
};

use crate::{
    shapes::dice::Dice,
    support::{App, day, load_one},
};

const LAG: Figure = Figure::Lag(Step { from: 0, to: 1 });

fn attribute(name: &str) -> Dimension {
    Dimension::Attribute(name.into())
}

/// From February 2019 to March.
fn change(app: &mut App, figure: Figure) -> Change {
    let period = app.choose(PeriodKind::Month, "2019-03").overview().period;
    Change { figure, now: period.now, before: period.before.unwrap(), member: None }
}

fn explain(app: &App, change: &Change, by: Option<Dimension>) -> Explanation {
    app.session.viewer().unwrap().explain(&app.query, change, by.as_ref()).unwrap()
}

/// Each row's name, its two figures, and its rate, volume and mix.
fn table(explanation: &Explanation) -> Vec<String> {
    let row = |name: &str, part: &Part| {
        let [before, now] =
            [part.before, part.now].map(|it| it.map_or("-".into(), |it| it.to_string()));
        format!("{name}: {before} > {now}: {} {} {}", part.rate, part.volume, part.mix)
    };
    let members = explanation.members.iter().map(|(member, part)| row(&member.key, part));
    members.chain([row("all", &explanation.total)]).collect()
}

/// Each run is of so many lines, with their depot, order date and days to ship.
fn shipments(runs: &[(usize, &str, &str, Option<i32>)]) -> App {
    let mut text = "order_number,depot,van,order_date,ship_date\n".to_owned();
    let lines = runs.iter().flat_map(|run| std::iter::repeat_n(run, run.0));
    for (number, (_, depot, placed, days)) in lines.enumerate() {
        let shipped = days.map(|days| Day(day(placed).0 + days).to_string()).unwrap_or_default();
        text += &format!("{number},{depot},v{},{placed},{shipped}\n", number % 2);
    }
    let mut app = load_one(text);
    app.query.as_of = Some(day("2019-03-31"));
    app
}

#[test]
fn a_mean_splits_into_each_members_own_change_and_its_share() {
    let mut app = shipments(&[
        (6, "a", "2019-02-01", Some(2)),
        (2, "b", "2019-02-01", Some(6)),
        (4, "a", "2019-03-01", Some(2)),
        (4, "b", "2019-03-01", Some(10)),
    ]);
    let change = change(&mut app, LAG);
    let explanation = explain(&app, &change, None);
    assert_eq!(explanation.by, attribute("depot"));
    let expected = ["b: 6 > 10: 1.5 0 0.875", "a: 2 > 2: 0 0 0.625", "all: 3 > 6: 1.5 0 1.5"];
    assert_eq!(table(&explanation), expected);

    app.query.group = attribute("depot");
    let member = Some(Member { key: "b".into(), name: None });
    let of_one = explain(&app, &Change { member, ..change }, Some(attribute("van")));
    assert_eq!(table(&of_one), ["v0: 6 > 10: 2 0 0", "v1: 6 > 10: 2 0 0", "all: 6 > 10: 4 0 0"]);
}

#[test]
fn both_periods_lines_wait_for_equally_long() {
    let mut app = shipments(&[
        (1, "a", "2019-02-01", Some(2)),
        (1, "a", "2019-02-24", Some(20)),
        (1, "a", "2019-03-01", Some(2)),
        (1, "a", "2019-03-27", None),
    ]);
    let change = change(&mut app, LAG);
    assert_eq!(table(&explain(&app, &change, None)).pop().unwrap(), "all: 3 > 3: 0 0 0");
}

#[test]
fn sales_split_into_price_volume_and_mix() {
    let mut app = load_one(
        "order_number,product_code,order_date,quantity,order_amount\n\
         1,cheap,2019-02-01,30,300\n2,dear,2019-02-01,10,500\n\
         3,cheap,2019-03-01,30,330\n4,dear,2019-03-01,20,1000\n5,new,2019-03-31,1,70\n",
    );
    let change = change(&mut app, Figure::Sales(Measure::Amount));
    // The average price was 20, so that is what a further unit adds as volume.
    let expected = [
        "dear: 500 > 1000: 0 200 300",
        "new: 0 > 70: 0 20 50",
        "cheap: 300 > 330: 30 0 0",
        "all: 800 > 1400: 30 220 350",
    ];
    assert_eq!(table(&explain(&app, &change, None)), expected);
}

/// Some lines are cancelled or still wait, and `band` says which were late.
fn business() -> App {
    let mut text = "order_number,product_code,depot,band,quantity,order_amount,order_date,\
                    request_delivery_date,receive_date,cancel_date\n"
        .to_owned();
    let mut dice = Dice::new(3);
    for number in 0..900 {
        let (placed, depot) = (day("2019-01-01").0 + number / 10, dice.below(3));
        let days = dice.within(1..9) + if depot == 1 && number > 550 { 4 } else { 0 };
        let date = |days: i32| Day(placed + days).to_string();
        let (band, received, cancelled) = match dice.below(12) {
            0 => ("", String::new(), date(days)),
            1 => ("", String::new(), String::new()),
            _ => (if days > 6 { "red" } else { "green" }, date(days), String::new()),
        };
        let (product, quantity, amount) = (dice.below(14), dice.within(1..5), dice.within(9..99));
        text += &format!(
            "{number},P{product},d{depot},{band},{quantity},{amount}.17,{},{},{received},{cancelled}\n",
            date(0),
            date(6)
        );
    }
    load_one(text)
}

#[test]
fn every_split_adds_up_to_the_change_that_the_scorecard_and_the_overview_show() {
    let mut app = business();
    app.choose(PeriodKind::Month, "2019-03");
    let (score, sales) = (app.scorecard().total, app.overview().sales.unwrap());
    let (scores, sales) = ([score.before.unwrap(), score.now], [sales.before.unwrap(), sales.now]);
    let shown = |column| scores.each_ref().map(|it| it.figure(&column, &[]));
    for (figure, [before, now]) in [
        (Figure::OnTime { grace_days: 0 }, shown(ScoreColumn::OnTime)),
        (Figure::DaysLate { grace_days: 0 }, shown(ScoreColumn::DaysLate)),
        (Figure::Cancelled, shown(ScoreColumn::CancelledShare)),
        (Figure::Booked, shown(ScoreColumn::Value)),
        (Figure::Sales(Measure::Amount), sales.map(|it| Some(it.amount))),
        (Figure::Sales(Measure::Quantity), sales.map(|it| Some(it.quantity))),
    ] {
        let change = change(&mut app, figure);
        for by in [Dimension::Product, attribute("depot")] {
            let Explanation { members, other, total, .. } = explain(&app, &change, Some(by));
            assert_eq!((total.before, total.now), (before, now), "{figure:?}");
            let parts = members.iter().map(|it| it.1).chain(other.map(|it| it.1));
            let sum = Decimal(parts.map(|part| part.contribution().0).sum());
            assert_eq!(sum, now.unwrap().minus(before.unwrap()).unwrap(), "{figure:?}");
        }
    }
}

#[test]
fn the_telling_dimension_comes_first_and_one_that_restates_lateness_is_not_offered() {
    let mut app = business();
    let change = change(&mut app, Figure::OnTime { grace_days: 0 });
    let explanation = explain(&app, &change, None);
    assert!(app.inventory().dimensions.contains(&attribute("band")));
    assert_eq!(explanation.dimensions, [attribute("depot"), Dimension::Product, Dimension::Path]);
    assert_eq!(explanation.members[0].0.key, "d1");
}

#[test]
fn a_period_with_no_lines_has_no_parts() {
    let mut app = shipments(&[(2, "a", "2019-01-01", Some(2)), (2, "a", "2019-03-01", Some(2))]);
    let change = change(&mut app, LAG);
    assert_eq!(table(&explain(&app, &change, None)), ["all: - > 2: 0 0 0"]);
}

#[test]
fn a_split_that_would_hide_most_of_the_change_among_others_is_not_the_first() {
    let mut text = "order_number,customer_number,depot,order_date,order_amount\n".to_owned();
    for number in 0..400 {
        // Each customer orders once, so theirs are the least even contributions.
        let (month, depot) = (2 + number / 200, number % 2);
        text += &format!("{number},C{number},d{depot},2019-0{month}-28,10\n");
    }
    let mut app = load_one(text.replacen(",d1,2019-03", ",d0,2019-03", 3));
    let change = change(&mut app, Figure::Sales(Measure::Amount));
    assert_eq!(explain(&app, &change, None).by, attribute("depot"));
}
