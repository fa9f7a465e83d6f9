use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use futures::FutureExt;
use milepost_ingest::{
    ReadError,
    format::Format,
    source::{SharedSource, Source},
    task::{self, Message, Probed, Task},
};
use milepost_model::reading::{Limit, Sheet};
use milepost_workbook::Workbook;
use zip::CompressionMethod;

use crate::{files::*, table::Table};

const HEADER: &str = "order_number,product_code,quantity";

pub fn sheet_named(name: &str, book: Vec<u8>) -> Table {
    let source: SharedSource = Arc::new(book);
    let mut tables = Workbook.probe(&source).unwrap().tables.into_iter();
    let layout = tables.find(|table| table.sheet.as_ref().unwrap().name == name).unwrap();
    Table::read_layout(&Workbook, &source, layout).unwrap()
}

#[test]
fn every_sheet_with_cells_is_a_table_or_has_a_reason() {
    let mut hidden = sheet("Old", &format!("{HEADER}\n7,a,1"));
    hidden.set_hidden(true);
    let book: SharedSource = Arc::new(xlsx([
        sheet("Colours", "hue,shade\nred,3"),
        hidden,
        sheet("Blank", ""),
        sheet("Wide", &"x,".repeat(2_001)),
        sheet("Nulls", "NULL,NULL"),
        sheet("Orders", &format!("{HEADER}\n1,a,2")),
    ]));
    let contents = Workbook.probe(&book).unwrap();
    let named = |name: &str, is_hidden| Sheet { name: name.into(), is_hidden };
    let sheets: Vec<_> = contents.tables.into_iter().flat_map(|table| table.sheet).collect();
    assert_eq!(sheets, [named("Colours", false), named("Old", true), named("Orders", false)]);
    let too_wide = ReadError::Limit(Limit::Columns { most: 2_000 });
    assert_eq!(
        contents.unread,
        [(named("Wide", false), too_wide), (named("Nulls", false), ReadError::Empty)]
    );
}

#[test]
fn rows_keep_their_own_sheets_numbers() {
    let book = xlsx([
        sheet("July", &format!("{HEADER}\n7,a,1\n8,a,1")),
        sheet("August", &format!("\nSales report\n\n{HEADER}\n1,a,2\n\n2,b,3")),
    ]);
    let table = sheet_named("August", book);
    assert_eq!(table.layout.sample.names.join(","), HEADER);
    assert_eq!(table.column(0), ["1", "2"]);
    assert_eq!(table.rows.iter().map(|(row, _)| *row).collect::<Vec<_>>(), [5, 7]);
}

#[test]
fn a_workbook_with_no_cells_has_no_rows() {
    assert_eq!(Table::read(&Workbook, xlsx([sheet("Blank", "")])).unwrap_err(), ReadError::Empty);
}

struct Metered(Vec<u8>, AtomicU64);

impl Source for Metered {
    fn size(&self) -> u64 {
        self.0.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.1.fetch_add(buffer.len() as u64, Ordering::Relaxed);
        self.0.read_at(offset, buffer)
    }
}

#[test]
fn a_workbook_is_opened_once_for_all_its_sheets() {
    let file = Arc::new(Metered(include_bytes!("orders.xls").to_vec(), AtomicU64::new(0)));
    let source: SharedSource = file.clone();
    let tables = Workbook.probe(&source).unwrap().tables;
    assert_eq!(tables.len(), 2);
    file.1.store(0, Ordering::Relaxed);
    for layout in tables {
        Table::read_layout(&Workbook, &source, layout).unwrap();
    }
    assert_eq!(file.1.load(Ordering::Relaxed), 0);
}

#[test]
fn one_workbook_is_never_taken_for_another() {
    let sources = ["a", "b"].map(|product| -> SharedSource {
        Arc::new(xlsx([sheet("Orders", &format!("{HEADER}\n1,{product},2"))]))
    });
    let layouts = sources.each_ref().map(|source| Workbook.probe(source).unwrap().tables.remove(0));
    for ((source, layout), product) in sources.iter().zip(layouts).zip(["a", "b"]) {
        assert_eq!(Table::read_layout(&Workbook, source, layout).unwrap().column(1), [product]);
    }
}

#[test]
fn a_workbook_in_a_zip_is_read() {
    let book = xlsx([sheet("Orders", &format!("{HEADER}\n1,a,2"))]);
    let zip: SharedSource = Arc::new(zipped(&[("orders.xlsx", book)], CompressionMethod::DEFLATE));
    let probe = |member| {
        let (task, mut last) =
            (Task::Probe { member, encoding: Default::default(), depth: Default::default() }, None);
        task::perform(&task, &zip, |_| Some(&Workbook), &mut |it| last = Some(it)).now_or_never();
        last
    };
    let Some(Message::Probed(Probed::Archive(mut members))) = probe(None) else { panic!("no zip") };
    let Some(Message::Probed(Probed::Tables { tables, .. })) = probe(members.pop()) else {
        panic!("no tables")
    };
    assert_eq!(tables[0].layout.sample.rows, [["1", "a", "2"]]);
}
