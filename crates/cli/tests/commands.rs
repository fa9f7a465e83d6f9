//! Flags, exit codes and the settings file.

mod support;

use std::{fs, io::Write};

use milepost_model::{
    Settings,
    query::{Dimension, Filter, LagUnit},
};
use support::{Scratch, stderr};

const ORDERS: &str =
    "order,product,order_date,ship_date,amount\n1,a,2016-07-01,2016-07-04,10\n2,b,2016-08-01,,5\n";

impl Scratch {
    fn with(files: &[(&str, &str)]) -> Scratch {
        let scratch = Scratch::new();
        files.iter().for_each(|(name, text)| fs::write(scratch.path(name), text).unwrap());
        scratch
    }

    /// The exit code and the messages.
    fn run(&self, arguments: &str) -> (i32, String) {
        let output = self.command(arguments).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8_lossy(&output.stdout).into_owned() + &stderr(&output),
        )
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

#[test]
fn strict_makes_a_row_set_aside_an_error_and_leaves_the_folder_alone() {
    let scratch =
        Scratch::with(&[("a.csv", ORDERS), ("b.csv", &format!("{ORDERS},,2016-07-01,,1\n"))]);
    assert_eq!(scratch.run("build a.csv --out out --strict").0, 0);
    let before = scratch.read("out/problems.csv");
    let (code, said) = scratch.run("build b.csv --out out --strict");
    assert!(code == 1 && said.contains("b.csv, row 4, column order"), "{said}");
    assert_eq!(scratch.read("out/problems.csv"), before);
    let (code, said) = scratch.run("build b.csv --out out");
    assert!(code == 0 && said.contains("Row set aside: a needed value is empty (1)"), "{said}");
    assert_eq!(fs::read_dir(scratch.path("out")).unwrap().count(), 4);
}

#[test]
fn a_missing_file_is_named() {
    let (code, said) = Scratch::new().run("build absent.csv --out out");
    assert!(code == 1 && said.contains("absent.csv can't be opened"), "{said}");
}

#[test]
fn what_inspect_proposes_settles_the_question() {
    let scratch =
        Scratch::with(&[("a.csv", "order,status,status_date\n1,10,2016-07-01\n1,20,2016-07-04\n")]);
    assert!(scratch.run("build a.csv --out out").1.contains("milepost inspect"));
    assert!(scratch.run("inspect a.csv").1.contains("Process: order → status_20"));
    let edited = scratch
        .read("milepost-settings.json")
        .replace("\"name\": \"status_20\"", "\"name\": \"ship\"");
    fs::write(scratch.path("milepost-settings.json"), &edited).unwrap();
    assert!(scratch.run("inspect a.csv").1.contains("left as it is"));
    assert_eq!(scratch.run("build a.csv --out out --settings milepost-settings.json").0, 0);
    assert!(scratch.read("out/lags.csv").contains("order,ship,(all),1,3,"));
}

#[test]
fn the_view_in_a_settings_file_filters_the_exports_and_says_so() {
    let mut view = milepost_model::Query::default();
    view.filters.push(Filter { dimension: Dimension::Product, values: vec!["a".into()].into() });
    view.lag.unit = LagUnit::WorkingDays;
    let scratch =
        Scratch::with(&[("a.csv", ORDERS), ("s.json", &Settings::default().to_file(&view))]);
    assert!(
        scratch.run("build a.csv --out out --settings s.json").1.contains("Filter on Product: a")
    );
    assert_eq!(scratch.read("out/snapshot.csv").lines().count(), 2);
    let lags = scratch.read("out/lags.csv");
    assert!(lags.contains("mean_working_days") && lags.contains("order,ship,(all),1,1,"));
}

#[test]
fn settings_that_are_newer_or_misspelt_are_refused() {
    for (text, cause) in [
        (r#"{"milepost_settings": 99, "new": 1}"#, "newer Milepost"),
        (r#"{"milepost_settings": 1, "setings": {}}"#, "setings"),
    ] {
        let (code, said) = Scratch::with(&[("a.csv", ORDERS), ("s.json", text)])
            .run("build a.csv --out out --settings s.json");
        assert!(code == 1 && said.contains(cause), "{said}");
    }
}

#[test]
fn a_currency_is_chosen_by_flag() {
    let scratch = Scratch::with(&[(
        "a.csv",
        "order,product,order_date,amount,currency\n1,a,2016-07-01,10,EUR\n2,a,2016-07-01,5,usd\n",
    )]);
    assert_eq!(scratch.run("build a.csv --out out --currency USD").0, 0);
    assert!(scratch.read("out/balances.csv").ends_with("2016-07,a,5,1,5,1,USD\n"));
}

#[test]
fn a_zip_of_files_reads_as_those_files() {
    let scratch = Scratch::with(&[("a.csv", ORDERS)]);
    let mut zip = zip::ZipWriter::new(fs::File::create(scratch.path("all.zip")).unwrap());
    for (name, text) in
        [("data/a.csv", ORDERS), ("data/_SUCCESS", ""), ("__MACOSX/data/._a.csv", "\0\0\0")]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    assert_eq!(
        (scratch.run("build a.csv --out plain").0, scratch.run("build all.zip --out zipped").0),
        (0, 0)
    );
    assert_eq!(scratch.read("plain/snapshot.csv"), scratch.read("zipped/snapshot.csv"));
}

#[test]
fn a_decompression_bomb_is_refused() {
    let gzip = |bytes: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    let (scratch, filler) =
        (Scratch::new(), gzip(&[b"x".repeat(1 << 20), b"\n".to_vec()].concat()));
    fs::write(scratch.path("bomb.gz"), [gzip(ORDERS.as_bytes()), filler.repeat(80)].concat())
        .unwrap();
    let (code, said) = scratch.run("build bomb.gz --out out");
    assert!(code == 1 && said.contains("500 times its size"), "{said}");
}

#[test]
fn each_answer_about_the_amount_is_listed_with_its_flag() {
    let rows = "1,2016-07-13,Mug,1,2,50\n2,2016-07-14,Mug,2,2,100\n3,2016-07-15,Mug,3,2,150\n";
    let text = format!("order_id,order_date,product,quantity,unit_price,order_total\n{rows}");
    let scratch = Scratch::with(&[("a.csv", &text)]);
    let (code, said) = scratch.run("build a.csv --out out");
    assert!(code == 1 && said.contains("net sales of 12.00 (--accept)"), "{said}");
    assert!(said.contains("net sales of 300.00 (--amount 'order_total')"), "{said}");
    for (flags, sales) in
        [("--accept", "12"), ("--amount order_total", "300"), ("--unit-price unit_price", "12")]
    {
        assert_eq!(scratch.run(&format!("build a.csv --out out {flags}")).0, 0, "{flags}");
        assert!(
            scratch.read("out/balances.csv").contains(&format!("2016-07,Mug,{sales},")),
            "{flags}"
        );
    }
    let (code, said) = scratch.run("build a.csv --out out --amount absent");
    assert!(code == 1 && said.contains("a column named absent"), "{said}");
}

#[test]
fn accept_keeps_the_proposed_process() {
    let scratch =
        Scratch::with(&[("a.csv", "order,status,status_date\n1,10,2016-07-01\n1,20,2016-07-04\n")]);
    assert_eq!(scratch.run("build a.csv --out out").0, 1);
    assert_eq!(scratch.run("build a.csv --out out --accept").0, 0);
}

#[test]
fn an_empty_file_is_named_and_stops_no_other() {
    let scratch = Scratch::with(&[("a.csv", ORDERS), ("b.csv", "")]);
    let (code, said) = scratch.run("build a.csv b.csv --out out");
    assert!(code == 0 && said.contains("b.csv can't be read: it has no rows"), "{said}");
    assert_eq!(scratch.run("build b.csv --out out").0, 1);
}

#[test]
fn a_folder_s_json_is_named_and_passed_over_unless_it_was_asked_for() {
    let scratch = Scratch::with(&[("a.csv", ORDERS), ("reviews.json", "[{\"stars\": 5}]")]);
    let (code, said) = scratch.run("build . --out out");
    assert!(code == 0 && said.contains("reviews.json can't be read"), "{said}");
    assert_eq!(scratch.run("build a.csv reviews.json --out out").0, 1);
}

#[test]
fn the_scorecard_follows_the_period_and_the_grouping() {
    let orders = "order,SKU,Region,order_date,ship_date,request_delivery_date,amount\n\
        1,a,North,2016-06-28,2016-07-04,2016-07-04,10\n2,b,South,2016-07-20,,2016-07-30,5\n\
        3,b,North,2017-02-01,2017-02-03,2017-02-02,7\n";
    let scratch = Scratch::with(&[("a.csv", orders)]);
    let rows = |flags: &str| {
        let (code, said) = scratch.run(&format!("build a.csv --out o --tables scorecard {flags}"));
        assert_eq!(code, 0, "{said}");
        let text = scratch.read("o/scorecard.csv");
        let figures = |row: &str| row.split(',').take(6).collect::<Vec<_>>().join(" ");
        text.lines().skip(1).map(figures).collect::<Vec<_>>()
    };
    assert_eq!(
        rows("--period 2016-07 --group-by region"),
        ["(all) 10 5 0 10 5", "North 10 0 0 10 0", "South 0 5 0 0 5"]
    );
    assert_eq!(
        rows("--period 2016-Q2 --group-by SKU"),
        ["(all) 0 10 0 0 10", "a 0 10 0 0 10", "b 0 0 0 0 0"]
    );
    assert_eq!(rows("--period 2016")[0], "(all) 0 15 0 10 5");
    assert_eq!(rows("--period 2016 --year-start 7")[0], "(all) 10 12 0 17 5");
    assert_eq!(rows("--period 2016-Q3 --year-start 7")[0], "(all) 5 7 0 7 5");

    assert_eq!(
        rows("--period 2016 --group-by path"),
        ["(all) 0 15 0 10 5", "order 0 5 0 0 5", "order > ship 0 10 0 10 0"]
    );

    let (code, said) = scratch.run("build a.csv --out o --group-by colour");
    assert!(
        code == 1 && said.contains("can only be grouped by Product, Region and Path"),
        "{said}"
    );
    let (code, said) = scratch.run("build a.csv --out o --period 2016-Q5");
    assert!(code != 0 && said.contains("expected a month, quarter or year"), "{said}");
}

#[test]
fn messages_follow_the_flag_and_then_the_locale() {
    let scratch = Scratch::with(&[("a.csv", ORDERS)]);
    let said = |flags: &str, [all, messages, lang]: [&str; 3]| {
        let mut command = scratch.command(&format!("build a.csv --out out {flags}"));
        command.envs([("LC_ALL", all), ("LC_MESSAGES", messages), ("LANG", lang)]);
        let output = command.output().unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned() + &stderr(&output)
    };
    let (chinese, english) = ("已从 1 个文件生成 2 个订单行。", "Built 2 lines from 1 file.");
    assert!(said("", ["", "", "zh_CN.UTF-8"]).contains(chinese));
    assert!(said("", ["", "zh_CN", "en_GB"]).contains(chinese));
    assert!(said("", ["de_DE", "zh_CN", "zh_CN"]).contains(english));
    assert!(said("--language zh", ["C", "", ""]).contains(chinese));
    assert!(said("--language=en", ["zh_CN", "", ""]).contains(english));
    assert!(said("--help --language zh", ["C", "", ""]).contains("存放各表的文件夹"));
    assert!(said("--language fr", ["C", "", ""]).contains("possible values: en, zh"));
}

#[test]
fn tables_are_the_same_in_every_language() {
    let scratch = Scratch::with(&[("a.csv", &format!("{ORDERS}3,c,2016-08-02,soon,\n"))]);
    for language in ["en", "zh"] {
        assert_eq!(
            scratch.run(&format!("build a.csv --out {language} --language {language}")).0,
            0
        );
    }
    assert!(scratch.read("zh/problems.csv").contains("not a date"));
    for table in ["snapshot", "balances", "lags", "problems"] {
        let [english, chinese] = ["en", "zh"].map(|it| scratch.read(&format!("{it}/{table}.csv")));
        assert_eq!(english, chinese, "{table}");
    }
}
