//! Every status is kept: in paths, on the map, in the timeline and as something to filter by.

use milepost_engine::{BuildOptions, QueryError};
use milepost_model::{
    Meaning, Milestone, Process, Query, Settings,
    period::PeriodKind,
    protocol::Export,
    query::{Dimension, Filter, Tab},
    report::{
        View,
        lags::Estimate::{AtLeast, Reached},
        lines::Happening,
        paths::{Holds, PathFigures},
    },
    selection::{LineSet, Passage, Selection},
};
use proptest::prelude::*;

use crate::{
    generate,
    invariants::behind,
    shapes::{self, rearrange::Cut},
    support::{App, day, load, load_one},
};

/// Events of June 2016, each as `order product status day`, with a comma between two.
fn events(rows: &str) -> String {
    let row = |row: &str| {
        let [order, product, status, day] = row.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let (product, status) = (product.trim_matches('-'), status.replace('_', " "));
        format!("{order},{product},{status},2016-06-{},10\n", day.replace('T', " "))
    };
    let rows: String = rows.split(',').map(row).collect();
    format!("order_number,product_code,order_status,status_date,order_amount\n{rows}")
}

/// Two go straight through, one is held twice, one is held and cancelled, and one is still held.
fn book() -> App {
    load_one(events(
        "1 a Placed 01, 1 a Shipped 03, 1 a Delivered 05,
         2 a Placed 02, 2 a Shipped 06, 2 a Delivered 10,
         3 b Placed 01, 3 b On_hold 02, 3 b Processing 05, 3 b On_hold 06, 3 b Shipped 10, 3 b Delivered 20,
         4 b Placed 03, 4 b On_hold 04, 4 b Cancelled 06,
         5 a Placed 08, 5 a On_hold 11",
    ))
}

fn paths(app: &App) -> Vec<String> {
    app.cells(Export::Paths, "path lines")
}

fn hold() -> Dimension {
    Dimension::Status("On hold".into())
}

fn members(app: &App, dimension: &Dimension) -> Vec<String> {
    let found = app.session.viewer().unwrap().members(&app.query, dimension, "", 50).unwrap();
    found.top.iter().map(|(member, lines)| format!("{}|{lines}", member.key)).collect()
}

fn filter(dimension: Dimension, value: &str) -> Vec<Filter> {
    vec![Filter { dimension, values: vec![value.to_owned()].into() }]
}

/// What happened to the grid's line at `row`, and when.
fn timeline(app: &App, row: usize) -> Vec<(Happening, String)> {
    let viewer = app.session.viewer().unwrap();
    let id = viewer.lines(&app.query, row, 1).unwrap().rows[0].0;
    viewer
        .timeline(&app.query, id)
        .unwrap()
        .events
        .into_iter()
        .map(|it| (it.what, it.when))
        .collect()
}

#[test]
fn paths_are_ranked_with_their_days_and_cancellations() {
    assert_eq!(
        book().csv(Export::Paths),
        "\u{feff}path,lines,cancelled,p50_days,p90_days,open\n\
         Placed > Shipped > Delivered,2,0,4,8,0\n\
         Placed > On hold,1,0,3,3,1\n\
         Placed > On hold > Cancelled,1,1,3,3,0\n\
         Placed > On hold > Processing > On hold > Shipped > Delivered,1,0,19,19,0\n"
    );
}

#[test]
fn an_earlier_day_knows_nothing_later() {
    let mut app = book();
    app.query.as_of = Some(day("2016-06-03"));
    assert_eq!(paths(&app), ["Placed|2", "Placed > On hold|1", "Placed > Shipped|1"]);
    assert_eq!(members(&app, &Dimension::CurrentStatus), ["Placed|2", "On hold|1", "Shipped|1"]);
    assert_eq!(members(&app, &hold()), ["never|3", "once|1"]);
    assert_eq!(
        app.paths().holds,
        Some(Holds { lines: 1, waiting: 1, p50: Some(AtLeast(1)), days: 1 })
    );
}

#[test]
fn the_map_has_each_status_in_its_place_and_each_move() {
    let report = book().paths();
    let statuses: Vec<_> = (report.statuses.iter())
        .map(|it| (it.status.name.as_str(), it.lines, it.cancelled, it.waiting, it.stay))
        .collect();
    assert_eq!(
        statuses,
        [
            ("Placed", 5, 1, 0, Some(Reached(2))),
            ("On hold", 3, 1, 1, Some(Reached(3))),
            ("Processing", 1, 0, 0, Some(Reached(1))),
            ("Shipped", 3, 0, 0, Some(Reached(4))),
            ("Delivered", 3, 0, 0, None),
            ("Cancelled", 1, 1, 0, None),
        ]
    );
    let moves: Vec<_> =
        report.moves.iter().map(|it| (it.from, it.to, it.lines, it.days.unwrap().p50)).collect();
    assert_eq!(
        moves,
        [
            (0, 1, 3, 1),
            (3, 4, 3, 4),
            (0, 3, 2, 2),
            (1, 2, 1, 3),
            (1, 3, 1, 4),
            (1, 5, 1, 2),
            (2, 1, 1, 1)
        ]
    );
    assert_eq!((report.path_count, report.repeating), (4, 1));
}

#[test]
fn the_map_puts_a_status_where_lines_have_it_whatever_it_means() {
    let app =
        load_one(events("1 a Placed 01, 1 a Paid 02, 1 a Shipped 03, 1 a Payment_confirmed 04"));
    let report = app.paths();
    let names: Vec<_> = report.statuses.iter().map(|it| it.status.name.as_str()).collect();
    assert_eq!(names, ["Placed", "Paid", "Shipped", "Payment confirmed"]);
    assert!(report.moves.iter().all(|it| it.to == it.from + 1));
}

#[test]
fn a_hold_lasts_until_the_next_status_or_the_as_of_date() {
    // The lines were held for 3 + 4 days, for 2, and for 9 so far.
    let expected = Holds { lines: 3, waiting: 1, p50: Some(Reached(7)), days: 18 };
    assert_eq!(book().paths().holds, Some(expected));
    let without = load_one(events("1 a Placed 01, 1 a Processing 02, 1 a Shipped 03"));
    assert_eq!(without.paths().holds, None);
}

#[test]
fn what_lifts_a_hold_is_no_hold() {
    let usual: String = (2..20).map(|n| format!("{n} a Placed 01, {n} a Shipped 02,")).collect();
    let app = load_one(events(&format!(
        "{usual} 1 a Placed 01, 1 a Credit_hold 02, 1 a Credit_hold_released 05, 1 a Shipped 09"
    )));
    assert_eq!(app.paths().holds.map(|it| (it.lines, it.days)), Some((1, 3)));
    // Statuses that are unknown are still reported.
    assert_eq!(app.inventory().rows_set_aside, 2);
}

#[test]
fn a_path_a_status_and_the_current_status_filter_and_group() {
    let mut app = book();
    let by_status = &app.inventory().dimensions[1..];
    let processing = Dimension::Status("Processing".into());
    assert_eq!(by_status, [Dimension::Path, Dimension::CurrentStatus, hold(), processing]);
    assert!(by_status.iter().all(Dimension::is_hindsight) && !Dimension::Product.is_hindsight());
    for (dimension, value, orders) in [
        (Dimension::Path, "Placed > Shipped > Delivered", &["1", "2"][..]),
        (Dimension::CurrentStatus, "On hold", &["5"]),
        (hold(), "once", &["4", "5"]),
        (hold(), "twice", &["3"]),
    ] {
        app.query.filters = filter(dimension, value);
        assert_eq!(app.snapshot("order_number"), orders);
    }
    app.query = Query { group: hold(), ..Query::default() };
    app.choose(PeriodKind::All, "");
    assert_eq!(
        app.cells(Export::Scorecard, "group booked cancelled"),
        ["(all)|50|10", "never|20|0", "once|20|10", "twice|10|0"]
    );
    app.query.filters = filter(Dimension::Product, "b");
    assert_eq!(app.paths().paths.iter().map(|path| path.lines).sum::<u64>(), 2);
}

#[test]
fn the_timeline_has_the_side_statuses_up_to_the_as_of_date() {
    let mut app = book();
    app.query.as_of = Some(day("2016-06-05"));
    let side = |status: &str, when: &str| (Happening::Side(status.into()), when.to_owned());
    assert_eq!(
        timeline(&app, 2),
        [
            (Happening::Milestone(0), "2016-06-01".into()),
            side("On hold", "2016-06-02"),
            side("Processing", "2016-06-05")
        ]
    );
}

#[test]
fn a_hold_after_the_last_milestone_of_all_is_in_the_latest_view() {
    let mut app = load_one(events("1 a Placed 01, 1 a Shipped 03, 2 a Placed 02, 2 a On_hold 09"));
    assert_eq!(paths(&app), ["Placed > On hold|1", "Placed > Shipped|1"]);
    assert_eq!(timeline(&app, 1).len(), 2);
    app.query.as_of = Some(day("2016-06-08"));
    assert_eq!(paths(&app), ["Placed|1", "Placed > Shipped|1"]);
}

#[test]
fn a_side_event_belongs_to_the_line_that_it_names_or_else_to_all() {
    let app = load_one(events(
        "1 a Placed 01, 1 b Placed 01, 1 b On_hold 02, 1 - Delayed 03, 1 a Shipped 04, 1 b Shipped 05",
    ));
    assert_eq!(
        paths(&app),
        ["Placed > Delayed > Shipped|1", "Placed > On hold > Delayed > Shipped|1"]
    );

    let numbered = load_one(
        "order_number,line_number,product_code,order_status,status_date\n\
         1,1,a,Placed,2016-06-01\n1,2,a,Placed,2016-06-01\n1,2,a,On hold,2016-06-02\n1,1,a,Shipped,2016-06-03\n",
    );
    assert_eq!(paths(&numbered), ["Placed > On hold|1", "Placed > Shipped|1"]);
}

#[test]
fn overlapping_extracts_give_a_side_event_once() {
    let early = events("1 a Placed 01T08:00:00, 1 a On_hold 02T09:00:00");
    let late = events(
        "1 a Placed 01T08:00:00, 1 a On_hold 02T09:00:00, 1 a On_hold 02T15:00:00, 1 a Shipped 04T08:00:00",
    );
    let app = load(&[("early.csv", early), ("late.csv", late)]);
    assert_eq!(paths(&app), ["Placed > On hold > On hold > Shipped|1"]);
}

#[test]
fn the_order_of_the_rows_does_not_decide_within_a_day() {
    for (rows, path) in [
        ("Placed 01,On_hold 01,Shipped 02,Delivered 03", "Placed > On hold > Shipped > Delivered"),
        ("Placed 01,Shipped 02,On_hold 02,Delivered 03", "Placed > Shipped > On hold > Delivered"),
        (
            "Placed 01,On_hold 02,Processing 02,Shipped 02",
            "Placed > On hold > Processing > Shipped",
        ),
        ("Placed 01,On_hold 02,Cancelled 02", "Placed > On hold > Cancelled"),
    ] {
        let mut rows: Vec<_> = rows.split(',').map(|row| format!("1 a {row}")).collect();
        for _ in 0..2 {
            assert_eq!(paths(&load_one(events(&rows.join(",")))), [format!("{path}|1")]);
            rows.reverse();
        }
    }
}

#[test]
fn columns_of_dates_make_paths_and_a_current_status_ends_them() {
    let mut app = load_one(
        "order_number,order_date,ship_date,delivery_date,status\n\
         1,2016-06-01,2016-06-02,2016-06-05,Delivered\n2,2016-06-01,,2016-06-09,Delivered\n\
         3,2016-06-02,,,On hold\n4,2016-06-03,,,Voided\n5,2016-06-03,2016-06-04,,Delivered\n",
    );
    assert_eq!(
        app.cells(Export::Paths, "path cancelled p50_days"),
        [
            "order > On hold|0|",
            "order > Voided|1|",
            "order > receive|0|8",
            "order > ship > Delivered|0|1",
            "order > ship > receive|0|4"
        ]
    );
    assert_eq!(members(&app, &Dimension::CurrentStatus), ["Delivered|3", "On hold|1", "Voided|1"]);
    assert_eq!(app.paths().holds, Some(Holds { lines: 1, waiting: 1, p50: None, days: 0 }));
    assert_eq!(timeline(&app, 2).pop(), Some((Happening::Side("On hold".into()), String::new())));
    // A current status says nothing of the days before the line's last date.
    app.query.as_of = Some(day("2016-06-02"));
    assert_eq!(members(&app, &Dimension::CurrentStatus), ["(unknown)|2", "On hold|1"]);
}

#[test]
fn a_code_goes_by_its_name_in_a_lookup() {
    let app = load(&[
        ("orders.csv", events("1 a 10 01, 1 a 15 02, 1 a 20 03")),
        ("statuses.csv", "order_status,status_name\n10,Placed\n15,On hold\n20,Shipped\n".into()),
    ]);
    assert_eq!(paths(&app), ["Placed > On hold > Shipped|1"]);
    assert_eq!(paths(&published(&app, &[Dimension::Path]).0), paths(&app));
}

#[test]
fn sales_with_one_date_and_no_status_have_no_paths() {
    let app = load_one("order_number,order_date,amount\n1,2016-06-01,5\n");
    assert_eq!(paths_view(&app), View::NoPaths { are_withheld: false });
    assert_eq!((paths(&app).len(), app.inventory().dimensions.len()), (0, 1));
}

#[test]
fn a_very_long_path_keeps_its_start_and_its_end() {
    let holds: String =
        (0..200).map(|n| format!("1 a On_hold 02T10:{:02}:{:02},", n / 60, n % 60)).collect();
    let app = load_one(events(&format!("1 a Placed 01T08:00:00, {holds} 1 a Shipped 04T08:00:00")));
    assert_eq!(paths(&app), [format!("Placed{} > … > Shipped|1", " > On hold".repeat(57))]);
    assert_eq!(timeline(&app, 0).len(), 202);
}

#[test]
fn a_total_that_belongs_to_no_product_follows_the_path_of_its_lines() {
    let mut app = load(&[
        (
            "orders.csv",
            "order_id,order_date,ship_date,order_total\n1,2016-06-01,2016-06-02,30\n2,2016-06-01,,50\n",
        ),
        ("lines.csv", "order_id,product_code,quantity\n1,a,1\n1,b,1\n2,a,1\n2,b,2\n"),
    ]);
    assert!(app.inventory().has_unallocated);
    app.query.filters = filter(Dimension::Path, "order > ship");
    assert_eq!(app.balances().total.total_sales.to_string(), "30");
}

#[test]
fn lines_with_as_many_dates_as_rows_have_the_paths_of_their_rows() {
    let app = load_one(events(
        "1 a Placed 01, 1 a Packed 02, 1 a Shipped 03, 1 b Placed 01, 1 b Shipped 03, \
         2 a Placed 01, 2 a Shipped 02T09:00, 2 a Packed 02T10:00, \
         3 a Placed 01, 3 a Shipped 02, 3 a Packed 04, \
         4 a Placed 01, 4 a On_hold 02, 4 a Shipped 03, \
         5 a Placed 01, 5 a Packed 02, 5 a Shipped 02, 5 a Delivered 05, \
         6 a Placed 01, 6 a Packed 02, 6 a Shipped 02, 6 a Received 05",
    ));
    assert_eq!(
        app.cells(Export::Paths, "path lines"),
        [
            "Placed > Shipped > Packed|2",
            "Placed > On hold > Shipped|1",
            "Placed > Packed > Shipped|1",
            "Placed > Packed > Shipped > Delivered|1",
            "Placed > Packed > Shipped > Received|1",
            "Placed > Shipped|1",
        ]
    );
}

#[test]
fn the_map_has_its_moves_among_very_many_statuses_too() {
    let order = |n: u32| format!("{n} a Placed 01, {n} a Note_{n} 02, {n} a Shipped 04");
    let plain = |n: u32| format!("{n} a Placed 01, {n} a Shipped 03");
    let rows: Vec<String> = (0..70).map(order).chain((70..270).map(plain)).collect();
    let process = Process {
        milestones: ["order", "ship"].map(Milestone::keyed).into(),
        statuses: (0..70).map(|n| (format!("Note {n}"), Meaning::Ignore)).collect(),
        ..Process::default()
    };
    let mut app = App::new(Settings { process: Some(process), ..Settings::default() });
    assert_eq!(app.add(&[("orders.csv", events(&rows.join(",")))]), []);
    let paths = app.paths();
    let (name, main) = (|at: usize| &paths.statuses[at].status.name[..], &paths.moves[0]);
    assert_eq!((paths.status_count, paths.moves.len()), (72, 25));
    assert_eq!((name(main.from), name(main.to), main.lines), ("Placed", "Shipped", 200));
}

#[test]
fn a_hold_is_a_candidate_cause() {
    let order = |n: u32| {
        let (placed, is_held) = (1 + n % 11, n.is_multiple_of(5));
        let shipped = placed + 2 + n % 7 + 4 * u32::from(is_held);
        let hold =
            if is_held { format!("{n} a On_hold {:02},", placed + 1) } else { String::new() };
        format!("{n} a Placed {placed:02}, {hold} {n} a Shipped {shipped:02}")
    };
    let mut app = App::new(Settings::default());
    app.add(&[("orders.csv", events(&(0..770).map(order).collect::<Vec<_>>().join(",")))]);
    assert_eq!(app.cells(Export::Causes, "segment kind"), ["On hold=once|standing"]);
}

fn paths_view(app: &App) -> View {
    let query = Query { tab: Tab::Paths, ..app.query.clone() };
    app.session.viewer().unwrap().report(&query, 50).unwrap().view
}

/// The published session, and its bytes as text.
fn published(app: &App, chosen: &[Dimension]) -> (App, String) {
    let mut bytes = Vec::new();
    app.session.publish(&app.query, chosen, &mut bytes).unwrap();
    (load(&[("w", &bytes)]), String::from_utf8_lossy(&bytes).into_owned())
}

#[test]
fn a_dashboard_has_no_status_and_no_paths_unless_they_are_chosen() {
    let mut app = book();
    // A selection that is left over from the grid is no choice.
    app.query.lines.selection = LineSet::Passage(Passage::Had("Processing".into())).into();
    let (visitor, text) = published(&app, &[]);
    assert!(["Placed", "On hold", "Processing"].iter().all(|word| !text.contains(word)));
    assert_eq!(paths_view(&visitor), View::NoPaths { are_withheld: true });
    assert_eq!(visitor.inventory().dimensions, [Dimension::Product]);
}

#[test]
fn a_dashboard_has_the_same_paths_if_they_are_ticked_or_in_its_view() {
    let mut app = book();
    assert_eq!(published(&app, &[Dimension::CurrentStatus]).0.paths(), app.paths());
    for query in [
        Query { tab: Tab::Paths, ..Query::default() },
        Query { filters: filter(hold(), "twice"), ..Query::default() },
    ] {
        app.query = query;
        let mut visitor = published(&app, &[]).0;
        visitor.query = visitor.inventory().arrival.view.unwrap();
        assert_eq!((&visitor.query, visitor.paths()), (&app.query, app.paths()));
    }
}

#[test]
fn stored_lines_leave_paths_to_the_rows() {
    let (app, mut bytes) = (book(), Vec::new());
    app.session.save_with(&app.query, true, &mut bytes).unwrap();
    let preview = App::new(Settings::default()).preview(&[("w", &bytes)]).unwrap();
    let query = Query { group: Dimension::Path, ..Query::default() };
    assert_eq!(preview.viewer().unwrap().report(&query, 5), Err(QueryError::RowsUnread));
    assert_eq!(load(&[("w", &bytes)]).paths(), app.paths());
}

#[test]
fn every_shape_of_file_has_each_line_on_a_path_and_can_publish_them() {
    for (book, mut dice) in shapes::books() {
        let tables = book.tables();
        let extracts = tables.iter().flat_map(|table| table.extracts(Cut::Random, &mut dice));
        let files: Vec<_> = extracts.map(|table| table.file()).collect();
        let app = load(&files.iter().map(|(path, text)| (path.as_str(), text)).collect::<Vec<_>>());
        let is_cancelled = |state: &&String| *state == "cancelled";
        let states = app.snapshot("state");
        let report = app.paths();
        let sum =
            |figure: fn(&PathFigures) -> u64| report.paths.iter().map(figure).sum::<u64>() as usize;
        let expected = (states.len(), states.iter().filter(is_cancelled).count());
        assert_eq!((sum(|it| it.lines), sum(|it| it.cancelled)), expected, "{}", book.title());
        assert_eq!(paths(&published(&app, &[Dimension::Path]).0), paths(&app), "{}", book.title());
    }
}

fn check_marks(app: &App) {
    let report = app.paths();
    let lines = |passage| behind(app, LineSet::Passage(passage)).lines;
    let name = |at: usize| report.statuses[at].status.name.clone();
    for path in &report.paths {
        assert_eq!(lines(Passage::Took(path.key.clone())), path.lines);
    }
    for (at, status) in report.statuses.iter().enumerate() {
        assert_eq!(lines(Passage::Had(name(at))), status.lines);
        assert_eq!(lines(Passage::WaitsAt(name(at))), status.waiting);
    }
    for it in &report.moves {
        assert_eq!(lines(Passage::Moved(name(it.from), name(it.to))), it.lines);
    }
    let holds = report.holds.unwrap_or_default();
    assert_eq!((lines(Passage::Held), lines(Passage::StillHeld)), (holds.lines, holds.waiting));
    assert_eq!(lines(Passage::Repeated), report.repeating);
}

#[test]
fn each_figure_opens_the_lines_that_it_counts() {
    check_marks(&book());
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(16))]

    #[test]
    fn paths_add_up_and_open_their_lines(extract in generate::extract(), query in generate::query()) {
        let mut app = App { query, ..extract.load(&[&[0, 1, 2]]) };
        check_marks(&app);
        let sum = |column| app.cells(Export::Paths, column).iter().map(|it| it.parse::<u64>().unwrap()).sum::<u64>();
        prop_assert_eq!(sum("lines"), behind(&app, LineSet::All).lines);
        prop_assert_eq!(sum("cancelled"), behind(&app, LineSet::Cancelled).lines);
        app.query.regroup(Dimension::Path);
        for group in app.lags().groups {
            let selection = Selection { member: Some(group.member.key.clone()), ..Selection::default() };
            let on_path = behind(&app, LineSet::Passage(Passage::Took(group.member.key)));
            prop_assert_eq!(behind(&app, selection), on_path);
        }
    }

    #[test]
    fn neither_the_fast_path_nor_the_order_of_rows_changes_a_path(mut extract in generate::extract()) {
        let quick = extract.load(&[&[0, 1, 2]]).paths();
        let general = BuildOptions { fast_path: false, orders_per_partition: 2 };
        prop_assert_eq!(&quick, &extract.load_with(general, &[&[0, 1, 2]]).paths());
        extract.events.reverse();
        prop_assert_eq!(quick, extract.load(&[&[2], &[1], &[0], &[1]]).paths());
    }
}
