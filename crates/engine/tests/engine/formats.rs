//! What a stored view and its settings mean today, from the files in `tests/formats`.

use std::fs;

use milepost_model::{
    Decimal, Query, Settings,
    period::{Comparison, PeriodKind},
    protocol::Export,
    query::Tab,
    selection::{LineSet, Passage},
};

use crate::support::{App, day, load};

fn fixture(path: &str) -> Vec<u8> {
    fs::read(format!("{}/../../tests/formats/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn settings(folder: &str) -> (Settings, Query) {
    let text = String::from_utf8(fixture(&format!("{folder}/settings.json"))).unwrap();
    Settings::from_file(&text).unwrap()
}

fn workspace(folder: &str) -> App {
    let mut app = load(&[("w", fixture(&format!("{folder}/orders.milepost")))]);
    app.query = app.inventory().arrival.view.unwrap();
    app
}

#[test]
fn a_view_from_before_there_were_periods_shows_the_year_to_date() {
    for folder in ["v1", "v2", "v3", "v4"] {
        assert_eq!(workspace(folder).query.period.kind, PeriodKind::YearToDate, "{folder}");
        assert_eq!(settings(folder).1.period.kind, PeriodKind::YearToDate, "{folder}");
    }
}

#[test]
fn a_view_of_today_or_one_written_by_hand_has_the_default_period() {
    let by_hand = r#"{"milepost_settings": 4, "view": {"year_start": 4}}"#;
    for text in [&Settings::default().to_file(&Query::default()), by_hand] {
        assert_eq!(Settings::from_file(text).unwrap().1.period.kind, PeriodKind::Latest);
    }
}

#[test]
fn the_optional_fields_of_format_4_keep_their_meaning() {
    let (stored, view) = settings("v4-optional");
    let mut from_extracts = App::on("2025-06-01", stored);
    let names = ["orders.csv", "budget.csv", "ledger.csv", "opening.csv"];
    let files = names.map(|name| (name, fixture(&format!("v4-optional/in/{name}"))));
    assert_eq!(from_extracts.add(&files), []);
    from_extracts.query = view;
    let mut from_workspace = App::on("2025-06-01", Settings::default());
    assert_eq!(from_workspace.add(&[("w", fixture("v4-optional/orders.milepost"))]), []);
    from_workspace.query = from_workspace.inventory().arrival.view.unwrap();

    for mut app in [from_extracts, from_workspace] {
        let Query { tab, period, lines, .. } = app.query.clone();
        assert_eq!((tab, period.against), (Tab::Paths, Comparison::YearEarlier));
        let moved = Passage::Moved("Placed".into(), "On hold".into());
        assert_eq!(lines.selection.set, LineSet::Passage(moved));
        let quarter = app.overview().period;
        assert_eq!((quarter.from, quarter.to), (day("2024-12-30"), day("2025-03-30")));
        // On time goes by shipping here, so the cup made it and the jug was 9 days late.
        assert_eq!(
            app.cells(Export::Scorecard, "group lines_on_time mean_days_late"),
            [
                "(all)|1|9",
                "Placed > On hold > Packed > Shipped > Delivered|0|9",
                "Placed > Packed > Shipped > Delivered|1|"
            ]
        );

        app.query = Query::default();
        // Goods leave at packing here, which both orders reached in January.
        let shipped = app.choose(PeriodKind::Month, "2025-01").cells(Export::Scorecard, "shipped");
        assert_eq!(shipped[0], "300");
        let balances = app.balances();
        assert_eq!(balances.budget.unwrap().unwrap().total.budget, Decimal::whole(400));
        assert_eq!(balances.reconciliation.unwrap().unwrap().total.unexplained, Decimal::whole(5));
        app.query.balance.never_reset = true;
        let cup = app.cells(Export::Balances, "month product_code month_end_amount_balance");
        assert_eq!(cup[0], "2025-01|Cup|1100");
    }
}
