use milepost_ingest::task::EncodingChoice;
use milepost_model::{Kind, report::quality::Cause};
use proptest::prelude::*;

use crate::reading::{Table, plan, table_in};

/// A field as each writer spells it.
type Writer = fn(&str, char) -> String;

const RFC_4180: Writer = |value, delimiter| match value.contains([delimiter, '"', '\n', '\r']) {
    true => format!("\"{}\"", value.replace('"', "\"\"")),
    false => value.into(),
};
const ALL_QUOTED: Writer = |value, _| format!("\"{}\"", value.replace('"', "\"\""));
const SPARK: Writer = |value, delimiter| match value.contains([delimiter, '"', '\n', '\r']) {
    true => format!("\"{}\"", escaped(value, &['"'])),
    false => value.into(),
};
const MYSQL: Writer = |value, delimiter| escaped(value, &[delimiter, '\n']);
const MYSQL_ENCLOSED: Writer = |value, _| format!("\"{}\"", escaped(value, &['"', '\n']));

fn escaped(value: &str, special: &[char]) -> String {
    let spell = |c| match c {
        '\0' => "\\0".into(),
        _ if c == '\\' || special.contains(&c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    value.chars().map(spell).collect()
}

/// The values go in the middle column, or in the last.
fn written(values: &[&str], writer: Writer, delimiter: char, is_last: bool) -> String {
    let row = |order: &str, value: &str, amount: &str| match is_last {
        true => format!("{order}{delimiter}{amount}{delimiter}{value}\n"),
        false => format!("{order}{delimiter}{value}{delimiter}{amount}\n"),
    };
    let rows = values
        .iter()
        .enumerate()
        .map(|(at, value)| row(&at.to_string(), &writer(value, delimiter), "10"));
    row("order", "product", "amount") + &rows.collect::<String>()
}

/// Any values may happen to look like rows, which is reported and changes none of them.
#[track_caller]
fn assert_reads_back(values: &[&str], writer: Writer) {
    for (delimiter, is_last) in [(',', false), (',', true), ('\t', false), ('\t', true)] {
        let text = written(values, writer, delimiter, is_last);
        let table = Table::of(&text);
        assert_eq!(table.column(1 + usize::from(is_last)), values, "{text}");
        assert!(table.problems.iter().all(|it| it.1 == Cause::RowsInQuotes), "{text}");
    }
}

#[test]
fn spark_escapes_only_inside_quotes() {
    assert_reads_back(&["lamp", "Monitor 27\"", "towel", "Monitor 24\"", "chair"], SPARK);
    assert_reads_back(&["say \"hi\", then\tgo", "C:\\dir\\", "a,\tb\\", "x\ny\"", "\"z"], SPARK);
    assert_reads_back(&["a\\b,\tc", "lamp"], SPARK);
}

#[test]
fn mysql_escapes_separators_with_or_without_quotes() {
    for writer in [MYSQL, MYSQL_ENCLOSED] {
        assert_reads_back(&["ring twice\nback door", "lamp"], writer);
        assert_reads_back(&["a\tb,c", "lamp"], writer);
        assert_reads_back(&["C:\\dir\\", "lamp"], writer);
        assert_reads_back(&["one\r\ntwo", "27\" wide", "a\0b", "\\\\nas\\temp"], writer);
    }
    let table = Table::of("order\tproduct\tnote\n1\t\\N\ta\\0b\n2\tlamp\t\\N\n");
    assert_eq!(table.rows, [["1", "", "a\0b"], ["2", "lamp", ""]]);
}

#[test]
fn a_backslash_in_rfc_4180_is_text() {
    for writer in [RFC_4180, ALL_QUOTED] {
        assert_reads_back(&["C:\\dir\\", "lamp", "D:\\dir\\"], writer);
        assert_reads_back(&["C:\\", "D:\\", "E:\\"], writer);
        assert_reads_back(&["C:\\temp\\new", "\\\\nas\\temp", "A\\01"], writer);
        assert_reads_back(&["{\"path\":\"C:\\\\dir\",\"size\":\"27\\\"\"}", "lamp"], writer);
    }
}

#[test]
fn the_sample_is_unescaped_too() {
    let text = written(&["27\"", "lamp"], SPARK, ',', false);
    let sample = table_in(text.as_bytes(), EncodingChoice::default()).layout.sample;
    assert_eq!(sample.rows, [["0", "27\"", "10"], ["1", "lamp", "10"]]);
    let headless = "1;\"27\\\"\";10\n2;lamp;10\n";
    assert_eq!(
        Table::under(&plan(Kind::OrderLines, "order,product,amount"), headless).column(1),
        ["27\"", "lamp"]
    );
}

#[test]
fn the_first_escape_may_come_in_a_later_slice() {
    let filler = "x".repeat(200);
    for (writer, late, passes) in [
        (SPARK, "Monitor 27\"", 2),
        (MYSQL, "ring twice\nback door", 2),
        (MYSQL_ENCLOSED, "27\"\nwide", 2),
        (ALL_QUOTED, "C:\\dir\\", 1),
        (RFC_4180, "C:\\dir\\", 1),
    ] {
        let mut values = vec![&*filler; 7_000];
        values[6_000] = late;
        let table = Table::of(written(&values, writer, ',', true));
        assert!(table.column(2) == values, "{late}");
        assert_eq!((table.passes, table.problems), (passes, vec![]), "{late}");
    }
}

#[test]
fn a_guess_from_doubled_backslashes_gives_way_to_later_rows() {
    let filler = "x".repeat(200);
    let mut values = vec![&*filler; 7_000];
    (values[0], values[6_000]) = ("a\\\\b", "C:\\dir\\");
    assert!(Table::of(written(&values, ALL_QUOTED, ',', false)).column(1) == values);
}

/// The first line is long enough that its escaped end is the end of a block and of a slice.
#[test]
fn an_escaped_line_end_may_end_a_block() {
    let filler = "x".repeat(200);
    for line_end in ["\n", "\r\n"] {
        let long = format!("{}{line_end}back door", "y".repeat(30_000));
        let mut values = vec![&*filler; 3_000];
        values.extend([&*long; 30]);
        let table = Table::of(written(&values, MYSQL, '\t', true));
        assert!(table.column(2) == values);
        assert_eq!(table.problems, []);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    /// One value that shows the style is enough for any others.
    #[test]
    fn any_values_read_back(values in prop::collection::vec("x[ab\\\\\",\t\n]{0,6}x", 0..6)) {
        // The plain rows show the delimiter.
        let mut values: Vec<&str> = ["lamp"; 20].into_iter().chain(values.iter().map(String::as_str)).collect();
        values.push("a\\d,\t\"b\" \\");
        for writer in [RFC_4180, ALL_QUOTED, SPARK, MYSQL, MYSQL_ENCLOSED] {
            assert_reads_back(&values, writer);
        }
    }
}
