use milepost_ingest::{ReadError, is_known_encoding, task::EncodingChoice};
use milepost_model::Kind;

use crate::reading::{Table, plan, probe, table_in};

fn chosen(label: &str) -> EncodingChoice {
    EncodingChoice { chosen: Some(label.into()), region: None }
}

fn region(code: &str) -> EncodingChoice {
    EncodingChoice { chosen: None, region: Some(code.into()) }
}

/// Windows-1252 with `count` pound signs, after `plain` rows of ASCII.
fn pounds(plain: usize, count: usize) -> Vec<u8> {
    let ascii = format!("1,{},12.50\r\n", "x".repeat(200)).repeat(plain);
    [b"order,product,amount\r\n", ascii.as_bytes(), &b"2,Desk lamp,\xa312.50\r\n".repeat(count)]
        .concat()
}

fn read(bytes: &[u8], choice: EncodingChoice) -> Table {
    Table::read(bytes, table_in(bytes, choice), &plan(Kind::OrderLines, "order,product,amount"))
}

#[test]
fn a_region_helps_the_guess_in_the_head_and_after_it() {
    for plain in [0, 6_000] {
        assert!(read(&pounds(plain, 50), region("gb")).column(2) == vec!["12.5"; plain + 50]);
        assert_eq!(read(&pounds(plain, 50), region("pl")).problems[0].2, "Ł12.50");
    }
}

#[test]
fn a_choice_holds_in_the_head_and_after_it() {
    for plain in [0, 6_000] {
        let table = read(&pounds(plain, 2_000), chosen("windows-1252"));
        assert!(table.column(2) == vec!["12.5"; plain + 2_000]);
    }
}

#[test]
fn an_odd_region_is_no_hint() {
    let guess = |choice| table_in(&pounds(0, 50), choice).layout.dialect.encoding;
    for code in ["", "en.GB", "中国", "é", "419"] {
        assert_eq!(guess(region(code)), guess(EncodingChoice::default()));
    }
    assert_eq!(guess(region("GB")), "windows-1252");
}

#[test]
fn a_choice_overrides_the_guess_and_a_byte_order_mark_overrides_both() {
    let text = "order,product,amount\n1,thé,10\n";
    assert_eq!(read(text.as_bytes(), chosen("latin1")).column(1), ["thÃ©"]);
    assert_eq!(read(format!("\u{feff}{text}").as_bytes(), chosen("latin1")).column(1), ["thé"]);
    let unmarked: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&unmarked, chosen("utf-16le")).column(1), ["thé"]);
}

#[test]
fn a_last_byte_beyond_ascii_is_no_cut_off_utf_8() {
    assert_eq!(
        read(b"order,product,amount\n1,x,10\n2,caf\xe9", region("fr")).problems[0].2,
        "2,café"
    );
}

#[test]
fn an_unknown_label_is_refused() {
    assert!(is_known_encoding("GBK") && !is_known_encoding("ebcdic"));
    let unknown = ReadError::UnknownEncoding { label: "ebcdic".into() };
    assert_eq!(probe(b"a,b\n", None, chosen("ebcdic")), Err(unknown));
}
