//! `--report`. The browser tests look at the pack's figures, its layout and its workbook.

mod support;

use std::{fs, path::Path};

use support::{Scratch, stderr};

const ORDERS: &str = "order_id,sku,order_date,ship_date,amount
1,Cup,2025-01-10,2025-01-12,100
2,Jug,2025-01-30,2025-02-02,200
3,Cup,2025-02-10,2025-02-28,400
4,Cup,2025-03-10,,800
";

fn with_orders() -> Scratch {
    let scratch = Scratch::new();
    fs::write(scratch.path("orders.csv"), ORDERS).unwrap();
    scratch
}

/// The pack of `milepost build` with these paths and then these words.
fn pack(scratch: &Scratch, paths: &[&Path], words: &str) -> String {
    let mut command = scratch.command("build --out out --report pack.html --report pack.xlsx");
    let output = command.args(paths).args(words.split_whitespace()).output().unwrap();
    assert!(output.status.success(), "{paths:?} {words}: {}", stderr(&output));
    fs::read_to_string(scratch.path("pack.html")).unwrap()
}

#[test]
fn an_earlier_period_leaves_out_the_sales_after_it() {
    let html = pack(&with_orders(), &[], "orders.csv --period 2025-02");
    assert!(html.contains("Sales in Feb 2025 came to 400.00."));
    assert!(html.contains("Year-to-date sales stood at 700.00 on 28 Feb 2025."));
}

#[test]
fn a_period_outside_the_data_still_gives_a_pack_that_says_so() {
    let scratch = with_orders();
    assert!(
        pack(&scratch, &[], "orders.csv --period 2031").contains("begins after the as-of date")
    );
    let html = pack(&scratch, &[], "orders.csv --period 2019-Q2");
    assert!(html.contains("The files have no figures for “Sales”"));
}

#[test]
fn nothing_is_written_if_the_pack_cannot_be() {
    let scratch = with_orders();
    for (flags, cause) in [
        ("--report pack.pdf", ".html or .xlsx"),
        ("--report pack.html --commentary missing.txt", "missing.txt"),
    ] {
        let output =
            scratch.command(&format!("build orders.csv --out out {flags}")).output().unwrap();
        assert!(!output.status.success() && stderr(&output).contains(cause), "{flags}");
        assert!(!scratch.path("out").exists() && !scratch.path("pack.html").exists());
    }
}

#[test]
fn saved_choices_make_the_pack_and_stay_out_of_a_dashboard() {
    let formats = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats");
    let scratch = Scratch::new();
    fs::copy(formats.join("v4-pack/settings.json"), scratch.path("settings.json")).unwrap();
    let flags = "--settings settings.json --workspace all.milepost --publish site.milepost";
    let html = pack(&scratch, &[&formats.join("v4-optional/in")], flags);
    let place = |text: &str| html.find(text).expect(text);
    assert!(place("Board review") < place("Scorecard by customer"));
    assert!(place("Scorecard by customer") < place("The files have no column “Depot”"));
    assert!(place("From sales to the ledger") < place("Definitions"));

    assert_eq!(pack(&scratch, &[], "all.milepost"), html);
    let published = fs::read(scratch.path("site.milepost")).unwrap();
    let published = String::from_utf8_lossy(&published);
    assert!(published.contains("\"pack\"") && !published.contains("Board review"));
}
