//! Which extract is newer, and what becomes of the rows that two of them have.

use milepost_model::{protocol::Export, report::quality::Topic};

use crate::{
    support::{App, load},
    workspaces::saved,
};

fn lines(rows: &str) -> String {
    format!(
        "order_id,sku,status,order_date,ship_date,quantity,amount\n{}\n",
        rows.replace(' ', "\n")
    )
}

fn events(rows: &str) -> String {
    format!(
        "order_id,sku,status,status_date,quantity,amount\n{}\n",
        rows.replace(' ', "\n").replace('T', " ")
    )
}

fn amounts(app: &App) -> Vec<String> {
    app.snapshot("order_number product_code order_amount")
}

fn differences(app: &App) -> Vec<String> {
    app.cells(Export::Differences, "order_number column used_value dropped_value used_file")
}

#[test]
fn the_newer_extract_is_told_by_last_modified_then_by_dates_then_by_name() {
    let modified = |at: &str, rows: &str| {
        format!("order_id,order_date,amount,updated_at\n1,2016-03-01,{at}\n{rows}")
    };
    let app = load(&[
        ("a.csv", modified("80,2016-03-20", "")),
        ("b.csv", modified("100,2016-03-02", "2,2016-03-09,5,2016-03-09\n")),
    ]);
    assert_eq!(app.snapshot("order_amount"), ["80", "5"]);

    let (old, new) = ("1,A,open,2016-03-01,,1,100", "1,A,open,2016-03-01,,1,80");
    let app = load(&[
        ("z.csv", lines(old)),
        ("a.csv", lines(&format!("{new} 2,A,open,2016-03-09,,1,5"))),
    ]);
    assert_eq!(amounts(&app), ["1|A|80", "2|A|5"]);

    for (older, newer) in
        [("week9.csv", "week10.csv"), ("orders.csv", "orders (1).csv"), ("w9/o.csv", "w10/o.csv")]
    {
        assert_eq!(
            amounts(&load(&[(newer, lines(new)), (older, lines(old))])),
            ["1|A|80"],
            "{newer}"
        );
    }
}

#[test]
fn a_file_added_under_a_loaded_name_is_the_newer_in_a_workspace_too() {
    let first =
        load(&[("orders.csv", lines("1,A,open,2016-03-01,,1,100 2,A,open,2016-03-09,,1,5"))]);
    let (workspace, corrected) = (saved(&first), lines("1,A,open,2016-03-01,,1,80"));
    let together = load(&[("orders.csv", corrected.as_bytes()), ("w", &workspace[..])]);
    assert_eq!(amounts(&together), ["1|A|80", "2|A|5"]);
    for mut app in [first, load(&[("w", &workspace)])] {
        assert_eq!(app.add(&[("orders.csv", &corrected)]), []);
        assert_eq!(amounts(&app), ["1|A|80", "2|A|5"]);
        assert_eq!(amounts(&load(&[("w", saved(&app))])), ["1|A|80", "2|A|5"]);
    }
}

#[test]
fn files_of_lines_are_as_recent_as_their_orders() {
    let app = load(&[
        ("orders.csv", "order_id,order_date\n1,2016-01-05\n2,2016-02-05\n"),
        ("lines_january.csv", "order_id,sku,amount\n1,A,100\n"),
        ("lines_february.csv", "order_id,sku,amount\n1,A,80\n2,A,5\n"),
    ]);
    assert_eq!(amounts(&app), ["1|A|80", "2|A|5"]);
}

#[test]
fn a_later_full_extract_can_reopen_an_order_and_a_file_of_changes_can_cancel_one() {
    let unchanged = "2,B,shipped,2016-03-01,2016-03-02,1,50";
    let full = lines(&format!("1,A,open,2016-03-01,,1,100 {unchanged} 3,B,open,2016-03-08,,1,50"));
    let cancelled = "1,A,cancelled,2016-03-01,,1,100";
    let state = |other: &str| {
        load(&[("full.csv", full.clone()), ("other.csv", lines(other))]).snapshot("state").remove(0)
    };
    assert_eq!(state(&format!("{cancelled} {unchanged}")), "open");
    assert_eq!(state(cancelled), "cancelled");
}

#[test]
fn an_extract_of_whole_orders_takes_lines_away_and_says_so() {
    let before =
        lines("1,A,open,2016-03-01,,1,100 1,B,open,2016-03-01,,1,20 2,B,open,2016-03-02,,1,50");
    let removed =
        lines("1,A,open,2016-03-01,,1,100 2,B,open,2016-03-02,,1,50 3,C,open,2016-03-08,,1,7");
    let mut app = load(&[("w1.csv", &before)]);
    assert_eq!(app.add(&[("w2.csv", &removed)]), []);
    assert_eq!(amounts(&app), ["1|A|100", "2|B|50", "3|C|7"]);
    assert_eq!(differences(&app), ["1||||w2.csv"]);
    let changes = app.inventory().arrival.changes.unwrap();
    assert_eq!(
        (changes.new_lines, changes.removed_lines, changes.differences.unwrap().count),
        (1, 1, 1)
    );

    let swapped =
        lines("1,A,open,2016-03-01,,1,100 1,D,open,2016-03-01,,1,25 2,B,open,2016-03-02,,1,50");
    assert_eq!(
        amounts(&load(&[("w1.csv", before), ("w2.csv", swapped)])),
        ["1|A|100", "1|D|25", "2|B|50"]
    );
}

#[test]
fn a_file_of_changed_lines_or_a_window_of_rows_takes_none_away() {
    let before = lines(
        "0,A,open,2016-02-01,,1,1 1,A,open,2016-03-01,,1,100 1,B,open,2016-03-01,,1,20 2,B,open,2016-03-02,,1,50",
    );
    for newer in [
        "1,B,shipped,2016-03-01,2016-03-09,1,20",
        "1,B,open,2016-03-01,,1,20 2,B,open,2016-03-02,,1,50 3,C,open,2016-03-08,,1,7",
    ] {
        let app = load(&[("w1.csv", before.clone()), ("w2.csv", lines(newer))]);
        assert_eq!(amounts(&app)[..4], ["0|A|1", "1|A|100", "1|B|20", "2|B|50"], "{newer}");
    }
}

#[test]
fn an_event_stays_one_event_when_it_is_corrected() {
    let before = events(
        "1,A,placed,2016-03-03,2,80 1,A,shipped,2016-03-05,2,80 2,B,placed,2016-03-04,1,300",
    );
    for (corrected, line, difference) in [
        (
            "1,A,placed,2016-03-03,2,72 1,A,shipped,2016-03-05,2,72",
            "A|72|2|2016-03-05|2",
            "1|amount|72|80|w2.csv",
        ),
        (
            "1,A,placed,2016-03-03,3,80 1,A,shipped,2016-03-05,3,80",
            "A|80|3|2016-03-05|3",
            "1|quantity|3|2|w2.csv",
        ),
        (
            "1,A,placed,2016-03-03,2,80 1,A,shipped,2016-03-06,2,80",
            "A|80|2|2016-03-06|2",
            "1||||w2.csv",
        ),
        (
            "1,C,placed,2016-03-03,2,80 1,C,shipped,2016-03-05,2,80",
            "C|80|2|2016-03-05|2",
            "1||||w2.csv",
        ),
    ] {
        let app = load(&[
            ("w1.csv", before.clone()),
            ("w2.csv", events(&format!("{corrected} 2,B,placed,2016-03-04,1,300"))),
        ]);
        assert_eq!(
            app.snapshot("product_code order_amount order_quantity ship_date ship_quantity"),
            [line, "B|300|1||"]
        );
        assert_eq!(differences(&app)[0], difference);
        assert!(app.quality().findings.iter().any(|finding| finding.topic == Topic::Difference));
    }
}

#[test]
fn a_correction_among_new_events_takes_no_event_away() {
    let app = load(&[
        ("w1.csv", events("1,A,placed,2016-03-01,1,100 2,A,placed,2016-03-02,1,50")),
        ("w2.csv", events("1,A,placed,2016-03-01,1,80 2,A,shipped,2016-03-09,1,50")),
    ]);
    assert_eq!(app.snapshot("order_amount order_date"), ["80|2016-03-01", "50|2016-03-02"]);
}

#[test]
fn an_event_keeps_the_finest_time_that_any_extract_has() {
    for coarse in ["2016-03-13T09:15", "2016-03-13T09:16", "2016-03-13"] {
        let app = load(&[
            ("w1.csv", events("1,A,placed,2016-03-13T09:15:37,2,80")),
            ("w2.csv", events(&format!("1,A,placed,{coarse},2,72 1,A,shipped,2016-03-20,2,72"))),
        ]);
        assert_eq!(app.snapshot("order_date order_amount"), ["2016-03-13 09:15:37|72"], "{coarse}");
    }
}

#[test]
fn row_ids_that_start_again_tell_no_events_apart() {
    let with_ids = |rows: &str| format!("id,{}", events(rows));
    let app = load(&[
        ("w1.csv", with_ids("1,7,A,placed,2016-03-01,1,10 2,8,A,placed,2016-03-02,2,50")),
        ("w2.csv", with_ids("1,8,A,placed,2016-03-02,2,50 2,8,A,shipped,2016-03-04,2,50")),
    ]);
    assert_eq!(app.snapshot("order_amount ship_quantity"), ["10|", "50|2"]);
}

#[test]
fn two_statuses_of_one_milestone_move_the_goods_once() {
    let line = |rows: &str| {
        load(&[("o.csv", events(rows).replace('_', " "))])
            .snapshot("order_amount order_quantity ship_quantity")
    };
    let placed = "1,A,new,2016-03-03T09:00,2, 1,A,pending_payment,2016-03-03T09:05,2,80 1,A,pending,2016-03-03T09:07,2,80";
    assert_eq!(
        line(&format!("{placed} 1,A,dispatched,2016-03-04,2,80 1,A,shipped,2016-03-05,2,80")),
        ["80|2|2"]
    );
    assert_eq!(
        line(&format!(
            "{placed} 1,A,partially_shipped,2016-03-04,1,80 1,A,shipped,2016-03-05,1,80"
        )),
        ["80|2|2"]
    );
}

#[test]
fn the_newer_price_list_counts() {
    let app = load(&[
        ("orders.csv", "order_id,order_date,sku,quantity\n1,2016-03-01,A,2\n1,2016-03-01,B,1\n"),
        ("prices9.csv", "sku,price\nA,10\nB,3\n"),
        ("prices10.csv", "sku,price\nA,12\n"),
    ]);
    assert_eq!(amounts(&app), ["1|A|24", "1|B|3"]);
}
