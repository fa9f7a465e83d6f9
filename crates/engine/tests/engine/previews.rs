//! A workspace's stored lines show what its rows give, or aren't used.

use std::{fs, path::Path};

use milepost_engine::{QueryError, Viewer};
use milepost_model::{
    Query, Settings,
    protocol::Export,
    query::Tab,
    report::{Report, lines::LinesWindow},
};
use milepost_words::messages::failure_cause;
use proptest::prelude::*;

use crate::{
    generate,
    support::{App, load, load_one},
    workspaces::{repacked, saved},
};

const ORDERS: &str = "order_number,product_code,order_status,status_date,order_amount\n\
    1,p1,N,2016-06-01,10\n1,p1,S,2016-06-03,10\n2,p2,N,2016-06-20,20\n3,p1,N,never,5\n";

fn with_lines(app: &App) -> Vec<u8> {
    let mut bytes = Vec::new();
    app.session.save_with(&app.query, true, &mut bytes).unwrap();
    bytes
}

fn everything(viewer: Viewer, query: &Query) -> ([Report; 5], LinesWindow) {
    let tabs = [Tab::Overview, Tab::Lags, Tab::Balances, Tab::OpenOrders, Tab::Data];
    let reports = tabs.map(|tab| viewer.report(&Query { tab, ..query.clone() }, 50).unwrap());
    (reports, viewer.lines(query, 0, 2_000).unwrap())
}

/// Whether `app` has a preview of the workspace. If so, it must equal what the rows give.
fn is_previewed(mut app: App, workspace: &[u8]) -> bool {
    let preview = app.preview(&[("w", workspace)]);
    assert_eq!(app.add(&[("w", workspace)]), []);
    let Some(preview) = preview else { return false };
    let inventory = app.inventory();
    assert_eq!(preview.inventory(), inventory);
    let currency = inventory.currencies.first().map(|it| it.currency.clone());
    let query = Query { currency, ..inventory.arrival.view.unwrap() };
    let (stored, built) = (preview.viewer().unwrap(), app.session.viewer().unwrap());
    assert_eq!(everything(stored, &query), everything(built, &query));
    true
}

fn empty() -> App {
    App::new(Settings::default())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn stored_lines_answer_any_query_as_the_rows_do(extract in generate::extract(), query in generate::query()) {
        let app = App { query, ..extract.load(&[&[0, 1, 2]]) };
        prop_assert!(is_previewed(empty(), &with_lines(&app)));
    }
}

#[test]
fn stored_lines_serve_every_kind_of_file() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let inside = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let cases = inside(&root.join("tests/cases/rules")).map(|case| case.join("in"));
    let mut previewed = 0;
    for folder in cases.chain(inside(&root.join("crates/cli/tests/systems"))) {
        let paths: Vec<_> = inside(&folder).collect();
        let files = paths.iter().map(|path| (path.to_str().unwrap(), fs::read(path).unwrap()));
        let mut app = App::on("2030-01-01", Settings::default());
        // Some cases are there to be refused.
        if app.add(&files.collect::<Vec<_>>()).is_empty() && app.session.viewer().is_ok() {
            let reopening = App::on("2030-01-02", Settings::default());
            assert!(is_previewed(reopening, &with_lines(&app)), "{folder:?}");
            previewed += 1;
        }
    }
    assert!(previewed >= 24, "{previewed}");
}

#[test]
fn only_a_large_workspace_stores_its_lines() {
    let rows = (4..100_004).map(|order| format!("{order},p{},N,2016-07-01,3\n", order % 7));
    let large = load_one(ORDERS.to_owned() + &rows.collect::<String>());
    assert!(is_previewed(empty(), &saved(&large)));
    assert!(!is_previewed(empty(), &saved(&load_one(ORDERS))));

    let mut published = Vec::new();
    large.session.publish(&large.query, &[], &mut published).unwrap();
    repacked(&published, |name, _| assert!(!name.starts_with("lines/")));
}

#[test]
fn stored_lines_hold_until_a_date_in_the_files_comes() {
    let events = format!("{ORDERS}2,p2,S,2016-07-10,20\n");
    let refunds = "order,product,order_date,amount,refund_amount,refund_date\n\
        1,p1,2016-06-01,10,4,2016-06-20\n2,p1,2016-06-02,10,3,2016-07-10\n";
    let of_totals = "order,product,order_date,order_total,refund_amount,refund_date\n\
        1,p1,2016-06-20,10,4,2016-07-10\n1,p2,2016-06-20,10,4,2016-07-10\n";
    for file in [&events, refunds, of_totals] {
        let mut app = App::on("2016-07-01", Settings::default());
        assert_eq!(app.add(&[("a.csv", file)]), []);
        let holds = |today| is_previewed(App::on(today, Settings::default()), &with_lines(&app));
        let days = ["2016-06-19", "2016-06-20", "2016-07-09", "2016-07-10"];
        assert_eq!(days.map(holds), [false, true, true, false], "{file}");
    }
}

#[test]
fn a_change_to_any_entry_leaves_the_figures_to_the_rows() {
    let workspace = with_lines(&load_one(ORDERS));
    assert!(is_previewed(empty(), &repacked(&workspace, |_, _| {})));
    for entry in ["milepost-workspace.json", "data/00000", "lines/00000"] {
        let edited = repacked(&workspace, |name, content| {
            let product = content.windows(2).position(|pair| pair == b"p2");
            product.filter(|_| name == entry).into_iter().for_each(|at| content[at] = b'q');
        });
        assert!(!is_previewed(empty(), &edited), "{entry}");
    }
}

#[test]
fn damaged_lines_cost_nothing_and_damaged_rows_are_still_refused() {
    let workspace = with_lines(&load_one(ORDERS));
    let damaged = |entry: &[u8]| {
        let start = workspace.windows(entry.len()).position(|name| name == entry).unwrap();
        let mut damaged = workspace.clone();
        damaged[start + 20] ^= 1;
        damaged
    };
    assert!(!is_previewed(empty(), &damaged(b"lines/00000")));
    assert!(
        failure_cause(&empty().add(&[("w", damaged(b"data/00000"))])[0])
            .contains("checksum is wrong")
    );
}

#[test]
fn stored_lines_give_way_to_other_files_and_another_process() {
    let app = load_one(ORDERS);
    let workspace = with_lines(&app);
    assert!(empty().preview(&[("w", &workspace[..]), ("a.csv", ORDERS.as_bytes())]).is_none());
    assert!(!is_previewed(load_one(ORDERS.replace("p1", "p3")), &workspace));

    let mut process = app.inventory().process;
    process.milestones[1].name = "dispatch".into();
    let renamed = App::new(Settings { process: Some(process), ..Settings::default() });
    assert!(!is_previewed(renamed, &workspace));

    let twice = load(&[("a.csv", ORDERS), ("a.csv", ORDERS)]);
    assert!(!is_previewed(empty(), &with_lines(&twice)));
}

#[test]
fn what_takes_the_rows_is_refused_by_a_preview() {
    let preview = empty().preview(&[("w", with_lines(&load_one(ORDERS)))]).unwrap();
    let (viewer, query) = (preview.viewer().unwrap(), Query::default());
    assert_eq!(viewer.timeline(&query, 0), Err(QueryError::RowsUnread));
    assert_eq!(viewer.export(&query, Export::Problems).err(), Some(QueryError::RowsUnread));
}
