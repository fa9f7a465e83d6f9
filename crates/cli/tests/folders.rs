//! What a build leaves in its folder: when it fails, is killed or runs beside another.

mod support;

use std::{fs, path::Path, process::Stdio};

use support::{Scratch, stderr};

const TABLES: [&str; 4] = ["balances.csv", "lags.csv", "problems.csv", "snapshot.csv"];

/// Has `a.csv`, with one line of product `a`, and likewise `b.csv`.
fn with_two_extracts() -> Scratch {
    let scratch = Scratch::new();
    for name in ["a", "b"] {
        let text = format!(
            "order,product,order_date,ship_date,amount\n1,{name},2016-07-01,2016-07-04,10\n"
        );
        fs::write(scratch.path(&format!("{name}.csv")), text).unwrap();
    }
    scratch
}

fn build(scratch: &Scratch, arguments: &str) -> (bool, String) {
    let output = scratch.command(&format!("build {arguments}")).output().unwrap();
    (output.status.success(), stderr(&output))
}

fn names_in(folder: &Path) -> Vec<String> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<String> = fs::read_dir(folder).unwrap().map(name).collect();
    names.sort();
    names
}

/// The product that each of these tables is about.
fn products(scratch: &Scratch, tables: &[&str]) -> String {
    let product = |table: &&str| {
        let text = fs::read_to_string(scratch.path(&format!("out/{table}.csv"))).unwrap();
        if text.contains(",a,") { 'a' } else { 'b' }
    };
    tables.iter().map(product).collect()
}

#[test]
fn builds_that_run_together_leave_one_builds_tables() {
    let scratch = with_two_extracts();
    for _ in 0..10 {
        let start = |name| {
            scratch
                .command(&format!("build {name}.csv --out out"))
                .stderr(Stdio::null())
                .spawn()
                .unwrap()
        };
        for mut build in ["a", "b", "a", "b"].map(start) {
            assert!(build.wait().unwrap().success());
        }
        let found = products(&scratch, &["snapshot", "balances", "lags"]);
        assert!(found == "aaa" || found == "bbb", "{found}");
        assert_eq!(names_in(&scratch.path("out")), TABLES);
    }
}

#[test]
fn a_table_that_cannot_be_replaced_leaves_all_as_they_were() {
    let scratch = with_two_extracts();
    assert!(build(&scratch, "a.csv --out out --tables snapshot,balances").0);
    fs::create_dir(scratch.path("out/lags.csv")).unwrap();
    let (is_built, said) = build(&scratch, "b.csv --out out");
    assert!(!is_built && said.contains("lags.csv can't be written: it is a folder"), "{said}");
    assert_eq!(products(&scratch, &["snapshot", "balances"]), "aa");
    assert_eq!(names_in(&scratch.path("out")), ["balances.csv", "lags.csv", "snapshot.csv"]);
}

#[test]
fn a_workspace_that_cannot_be_put_in_place_takes_the_other_files_back() {
    let scratch = with_two_extracts();
    assert!(build(&scratch, "a.csv --out out --tables snapshot --workspace kept").0);
    let kept = fs::read(scratch.path("kept")).unwrap();
    // Its folder can't be made, once a table has that name.
    assert!(!build(&scratch, "b.csv --out out --workspace kept --publish out/lags.csv/site").0);
    assert_eq!(names_in(&scratch.path("out")), ["snapshot.csv"]);
    assert_eq!(products(&scratch, &["snapshot"]), "a");
    assert!(fs::read(scratch.path("kept")).unwrap() == kept);
}

#[test]
fn an_earlier_builds_other_tables_go_but_inputs_and_other_formats_stay() {
    let scratch = with_two_extracts();
    assert!(build(&scratch, "a.csv --out out").0);
    fs::write(scratch.path("out/snapshot.xlsx"), "my notes").unwrap();
    fs::copy(scratch.path("b.csv"), scratch.path("out/differences.csv")).unwrap();
    let (is_built, said) = build(&scratch, "out/differences.csv --out out --tables snapshot");
    assert!(is_built && said.contains("not from this build: snapshot.xlsx."), "{said}");
    assert_eq!(
        names_in(&scratch.path("out")),
        ["differences.csv", "snapshot.csv", "snapshot.xlsx"]
    );
}

#[test]
fn only_a_builds_own_tables_are_taken_for_outdated() {
    let scratch = with_two_extracts();
    let all = "snapshot,balances,lags,problems,differences,scorecard,causes,forecast,paths";
    for format in ["csv", "arrow", "parquet", "xlsx"] {
        let job = format!("a.csv --out {format} --format {format}");
        assert!(build(&scratch, &format!("{job} --tables {all}")).0);
        fs::write(scratch.path(&format!("{format}/forecast.{format}")), "month,units\n2025-01,5\n")
            .unwrap();
        assert!(build(&scratch, &format!("{job} --tables lags")).0);
        let kept = ["forecast", "lags"].map(|name| format!("{name}.{format}"));
        assert_eq!(names_in(&scratch.path(format)), kept);
    }
}

#[test]
fn the_next_build_clears_what_a_killed_one_left_but_not_a_running_ones_or_the_users() {
    let scratch = with_two_extracts();
    let leave = |file: &str| {
        fs::create_dir_all(scratch.path(file).parent().unwrap()).unwrap();
        fs::File::create(scratch.path(file)).unwrap()
    };
    for file in [
        ".milepost-build-killed/in-use",
        "out/.milepost-build-killed/in-use",
        "out/.milepost-lock",
        "site/.milepost-build-killed/in-use",
        "site/.milepostAb12Cd/workspace",
        "site/.milepostconfig/notes.txt",
    ] {
        leave(file);
    }
    let running = leave("site/.milepost-build-living/in-use");
    running.lock().unwrap();
    assert!(build(&scratch, "a.csv --out out --publish site/workspace.milepost").0);
    assert_eq!(names_in(&scratch.path("")), ["a.csv", "b.csv", "out", "site"]);
    assert_eq!(names_in(&scratch.path("out")), TABLES);
    assert_eq!(
        names_in(&scratch.path("site")),
        [".milepost-build-living", ".milepostconfig", "workspace.milepost"]
    );
}
