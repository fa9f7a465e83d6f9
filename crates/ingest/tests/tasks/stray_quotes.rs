use milepost_model::report::quality::Cause;

use crate::reading::Table;

/// `notes` are the fourth column's cells as written, by order. The rest say `ok`.
fn orders(heading: &str, count: usize, notes: &[(usize, &str)]) -> String {
    let row = |order| {
        let note = notes.iter().find(|note| note.0 == order).map_or("ok", |note| note.1);
        format!("{order},2025-03-14,A,{note},10\n")
    };
    format!("order,date,product,{heading},amount\n{}", (1..=count).map(row).collect::<String>())
}

#[test]
fn swallowed_rows_are_read_and_reported() {
    for (heading, line_end) in [("note", "\n"), ("comment", "\n"), ("note", "\r\n"), ("note", "\r")]
    {
        let text =
            orders(heading, 30, &[(5, "\"12 inch"), (25, "wide\""), (27, "\"a"), (28, "b\"")]);
        let table = Table::of(text.replace('\n', line_end));
        assert_eq!(table.column(4), ["10"; 30]);
        let stray = |row, text: &str| (row, Cause::StrayQuote, text.to_owned());
        assert_eq!(table.problems, [stray(6, "\"12 inch"), stray(28, "\"a")]);
        if heading == "note" {
            assert_eq!([table.column(3)[4], table.column(3)[24]], ["\"12 inch", "wide\""]);
        }
    }
}

#[test]
fn a_stray_quote_may_be_closed_by_a_proper_one() {
    let table = Table::of(orders("note", 9, &[(2, "\"12 inch"), (7, "\"red, large\"")]));
    assert_eq!(
        table.column(3),
        ["ok", "\"12 inch", "ok", "ok", "ok", "ok", "red, large", "ok", "ok"]
    );
}

#[test]
fn the_quotes_may_be_in_different_slices() {
    let table = Table::of(orders("note", 60_000, &[(30_000, "\"12 inch"), (50_000, "wide\"")]));
    assert_eq!(table.rows.len(), 60_000);
    assert_eq!(table.problems, [(30_001, Cause::StrayQuote, "\"12 inch".into())]);
}

#[test]
fn rows_that_may_be_a_cells_text_are_only_reported() {
    let table = Table::of(orders("comment", 30, &[(5, "\"12 inch, red"), (25, "wide\"")]));
    assert_eq!(table.rows.len(), 10);
    assert!(matches!(table.problems[..], [(6, Cause::RowsInQuotes, _)]), "{:?}", table.problems);

    let table = Table::of("order,product,note\nA,tea,\"x\nB,pie,y\nC,jam,z\"\n");
    assert!(matches!(table.problems[..], [(2, Cause::RowsInQuotes, _)]), "{:?}", table.problems);
}

#[test]
fn ordinary_cells_of_several_lines_are_left_alone() {
    let notes = [
        (1, "\"ring twice\nback door\""),
        (2, "\"Flat 2, 1 High St\nLeeds, West Yorkshire, UK, LS1\""),
    ];
    let table = Table::of(orders("note", 3, &notes));
    assert_eq!((table.rows.len(), table.problems), (3, vec![]));
    let table = Table::of("order,address,amount,weight\n#1,\"1 High St\nLeeds, UK\",10,2\n");
    assert_eq!((table.rows.len(), table.problems), (1, vec![]));
    let table = Table::of("order,product,address\n1,A,\"1 Main St\nSpringfield, IL, 62701\"\n");
    assert_eq!((table.rows.len(), table.problems), (1, vec![]));
}
