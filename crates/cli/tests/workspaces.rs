//! Workspaces on the command line, and the files of each format, which every later version must open.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use tempfile::TempDir;

fn fixture(path: &str) -> String {
    format!("{}/../../tests/{path}", env!("CARGO_MANIFEST_DIR"))
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `milepost build INPUT --out` and the words of `rest`.
    fn build(&self, input: &str, rest: &str, more: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_milepost"));
        command.current_dir(&self.0).args(["build", input, "--out"]).args(rest.split(' '));
        command.args(more).env("LC_ALL", "C").output().unwrap()
    }

    fn succeed(&self, input: &str, rest: &str, more: &[&str]) {
        let output = self.build(input, rest, more);
        assert!(output.status.success(), "{input}: {}", String::from_utf8_lossy(&output.stderr));
    }

    fn tables(&self, out: &str, names: &[&str]) -> Vec<String> {
        let read = |name| fs::read_to_string(self.path(&format!("{out}/{name}.csv"))).unwrap();
        names.iter().map(read).collect()
    }

    fn cells(&self, table: &str, columns: &str) -> Vec<String> {
        let mut reader = csv::Reader::from_path(self.path(table)).unwrap();
        let headings = reader.headers().unwrap().clone();
        let place = |name| headings.iter().position(|heading| heading == name).expect(name);
        let places: Vec<_> = columns.split(' ').map(place).collect();
        let cells = |row: csv::StringRecord| {
            places.iter().map(|&at| &row[at]).collect::<Vec<_>>().join("|")
        };
        reader.records().map(|row| cells(row.unwrap())).collect()
    }
}

const ALL: [&str; 4] = ["snapshot", "balances", "lags", "problems"];

#[test]
fn every_worked_case_survives_saving_and_publishing() {
    let groups = fs::read_dir(fixture("cases")).unwrap().map(|group| group.unwrap().path());
    let cases = groups.filter(|path| path.is_dir()).flat_map(|path| fs::read_dir(path).unwrap());
    let mut built = 0;
    for input in cases.map(|case| case.unwrap().path().join("in")) {
        let (folder, input) = (Folder::new(), input.to_str().unwrap());
        // Some cases are there to be refused.
        if !folder.build(input, "plain", &[]).status.success() {
            continue;
        }
        folder.succeed(input, "a --workspace a/all --publish site/workspace.milepost", &[]);
        folder.succeed("a/all", "b", &[]);
        folder.succeed("site/workspace.milepost", "c", &[]);
        assert_eq!(folder.tables("b", &ALL), folder.tables("plain", &ALL), "{input}");
        assert_eq!(folder.tables("c", &ALL[1..3]), folder.tables("plain", &ALL[1..3]), "{input}");
        built += 1;
    }
    assert!(built > 20, "{built}");
}

fn assert_is_format_1_sample(folder: &Folder) {
    let columns =
        "order_number segment channel order_amount order_date dispatch_date dispatch_quantity";
    assert_eq!(
        folder.cells("out/snapshot.csv", columns),
        [
            "A-1|Trade|Web|1250.5|2016-06-03 09:30:00|2016-06-06 14:00:00|10",
            "A-2|Retail|门店|80|2016-07-05 11:00:00||",
            "A-4|Retail|Web|19.99|2016-08-04 16:45:00||",
        ]
    );
    // The view's year starts in July.
    assert_eq!(
        folder.cells("out/balances.csv", "month product_code month_end_amount_balance"),
        ["2016-06|p1|1250.5", "2016-07|p2|80", "2016-08|p2|19.99"]
    );
    assert_eq!(
        folder.cells("out/problems.csv", "file row value"),
        ["part-00000.csv|5|soon", "part-00000.csv|6|not known", "part-00001.csv|4|8,A-5,c3"]
    );
}

#[test]
fn a_workspace_of_format_1_opens() {
    let folder = Folder::new();
    folder.succeed(&fixture("formats/v1/orders.milepost"), "out", &[]);
    assert_is_format_1_sample(&folder);
}

#[test]
fn its_row_ids_match_those_read_today() {
    let (folder, workspace) = (Folder::new(), fixture("formats/v1/orders.milepost"));
    fs::copy(fixture("formats/v1/in/sales/part-00001.csv"), folder.path("again.csv")).unwrap();
    folder.succeed(&workspace, "out again.csv", &[]);
    assert_eq!(folder.cells("out/snapshot.csv", "order_amount"), ["1250.5", "80", "19.99"]);
}

#[test]
fn settings_of_format_1_open() {
    let (folder, settings) = (Folder::new(), fixture("formats/v1/settings.json"));
    folder.succeed(&fixture("formats/v1/in"), "out --settings", &[&settings]);
    assert_is_format_1_sample(&folder);
}

fn assert_lists_are_told_apart(folder: &Folder) {
    let snapshot = folder.tables("out", &["snapshot"]).concat();
    assert!(snapshot.contains(",product name,name,"), "{snapshot}");
    assert!(snapshot.contains(",Desk,Ann,") && snapshot.contains(",Lamp,Bob,"), "{snapshot}");
}

#[test]
fn a_workspace_and_settings_of_format_2_open() {
    let (folder, settings) = (Folder::new(), fixture("formats/v2/settings.json"));
    folder.succeed(&fixture("formats/v2/orders.milepost"), "out", &[]);
    assert_lists_are_told_apart(&folder);
    folder.succeed(&fixture("formats/v2/in"), "out --settings", &[&settings]);
    assert_lists_are_told_apart(&folder);
}

#[test]
fn a_workspace_and_settings_of_format_3_open() {
    let (folder, settings) = (Folder::new(), fixture("formats/v3/settings.json"));
    let lines = [
        "1|Lamp|80|2025-03-01 00:30:00",
        "2|Desk|50|2025-02-28 17:00:00",
        "4|Café|7|2025-03-05 17:00:00",
    ];
    let columns = "order_number product_code order_amount order_date";
    folder.succeed(&fixture("formats/v3/orders.milepost"), "out", &[]);
    assert_eq!(folder.cells("out/snapshot.csv", columns), lines);
    folder.succeed(&fixture("formats/v3/in"), "again --currency EUR --settings", &[&settings]);
    assert_eq!(folder.cells("again/snapshot.csv", columns), lines);
}

#[test]
fn a_workspace_and_settings_of_format_4_open() {
    let (folder, settings) = (Folder::new(), fixture("formats/v4/settings.json"));
    let lines = ["22||2|8|12", "66|33|6|20|20", "65||5|24|12"];
    let columns = "order_amount refund_amount freight profit unit_cost";
    folder.succeed(&fixture("formats/v4/orders.milepost"), "out", &[]);
    assert_eq!(folder.cells("out/snapshot.csv", columns), lines);
    folder.succeed(&fixture("formats/v4/in"), "again --settings", &[&settings]);
    assert_eq!(folder.cells("again/snapshot.csv", columns), lines);
}

#[test]
fn only_what_is_included_is_published() {
    let (folder, workspace) = (Folder::new(), fixture("formats/v1/orders.milepost"));
    let holds_channel =
        |name| String::from_utf8_lossy(&fs::read(folder.path(name)).unwrap()).contains("门店");
    folder.succeed(&workspace, "out --publish plain", &[]);
    folder.succeed(&workspace, "out --publish wider --include channel", &[]);
    assert_eq!((holds_channel("plain"), holds_channel("wider")), (false, true));
}

#[test]
fn a_refresh_publishes_no_marker_and_does_not_open_on_the_data_tab() {
    let folder = Folder::new();
    let orders = "order_id,order_date,product_id,sku,quantity,Reason for rejection\n\
        1,2016-04-03,1,secret-s,2,\n2,2016-04-04,1,secret-l,1,secret debt\n";
    let prices =
        "sku,product_name,price\nsecret-s,Tea,3\nsecret-l,Tea,5\nsecret-x,secret blend,9\n";
    let settings = r#"{"milepost_settings": 3, "settings": {"encodings": {"secret.csv": "gbk"}},
        "view": {"tab": "data", "lines": {"search": "secret"}, "balance": {"search": "secret"}}}"#;
    for (name, text) in [("secret.1.csv", orders), ("secret prices.csv", prices), ("s", settings)] {
        fs::write(folder.path(name), text).unwrap();
    }
    folder.succeed("secret.1.csv", "out --settings s --publish w", &["secret prices.csv"]);
    let published = String::from_utf8_lossy(&fs::read(folder.path("w")).unwrap()).into_owned();
    assert!(!published.contains("secret") && published.contains(r#""tab":"overview""#));
    folder.succeed("w", "again", &[]);
    assert_eq!(folder.tables("again", &["balances"]), folder.tables("out", &["balances"]));
    assert_eq!(folder.cells("again/balances.csv", "month_end_amount_balance"), ["6"]);
}

#[test]
fn a_failure_touches_neither_the_tables_nor_the_workspace() {
    let (folder, workspace) = (Folder::new(), fixture("formats/v1/orders.milepost"));
    fs::write(folder.path("all"), "yesterday").unwrap();
    for flags in ["--publish p --include colour", "--publish .", "--publish all/p", "--strict"] {
        let output = folder.build(&workspace, &format!("out --workspace all {flags}"), &[]);
        assert_eq!(output.status.code(), Some(1), "{flags}");
        assert_eq!(fs::read_to_string(folder.path("all")).unwrap(), "yesterday");
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1, "{flags}");
    }
}
