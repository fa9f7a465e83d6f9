use milepost_ingest::ReadError;
use milepost_workbook::Workbook;

use crate::{files::*, table::Table};

const HEADER: &str = "order_number,product_code,quantity";

#[test]
fn the_sheet_with_the_data_is_found_and_its_rows_keep_their_numbers() {
    let mut hidden = sheet("Old", &format!("{HEADER}\n7,a,1\n8,a,1\n9,a,1"));
    hidden.set_hidden(true);
    let book = xlsx([
        sheet("Colours", &format!("hue,shade\n{}", "red,3\n".repeat(50))),
        hidden,
        sheet("Blank", ""),
        sheet("Orders", &format!("\nSales report\n\n{HEADER}\n1,a,2\n\n2,b,3")),
    ]);
    let table = Table::read(&Workbook, book).unwrap();
    assert_eq!(table.layout.description, "Workbook, sheet Orders (not read: Colours)");
    assert_eq!(table.layout.sample.names.join(","), HEADER);
    assert_eq!(table.column(0), ["1", "2"]);
    assert_eq!(table.rows.iter().map(|(row, _)| *row).collect::<Vec<_>>(), [5, 7]);
}

#[test]
fn sheets_with_one_header_are_one_table_and_a_copy_adds_nothing() {
    let book = xlsx([
        sheet("July", &format!("{HEADER}\n1,a,2\n1,a,2")),
        sheet("Notes", "Exported on Monday"),
        sheet("August", &format!("August sales\n{HEADER}\n2,b,3\n3,b,4\n4,a,5")),
        sheet("Only a", &format!("{HEADER}\n1,a,2\n4,a,5")),
    ]);
    let table = Table::read(&Workbook, book).unwrap();
    assert_eq!(table.layout.description, "Workbook, sheets July, August, Only a (not read: Notes)");
    assert_eq!(table.column(0), ["1", "1", "2", "3", "4"]);
}

#[test]
fn a_workbook_with_no_cells_has_no_rows() {
    assert_eq!(Table::read(&Workbook, xlsx([sheet("Blank", "")])).unwrap_err(), ReadError::Empty);
}

#[test]
fn sheets_of_orders_lines_and_products_are_each_a_table_and_a_report_is_none() {
    let book = xlsx([
        sheet("Items", &format!("{HEADER}\n1,a,2\n1,b,3\n2,a,1")),
        sheet("Orders", "order_number,order_date,customer\n1,2016-04-03,x\n2,2016-04-04,y"),
        sheet("Products", "product_code,product_name,category\na,Tea,drink\nb,Pie,food"),
        sheet("Largest", "order_number,product_code\n1,b"),
    ]);
    let layout = Table::read(&Workbook, book).unwrap().layout;
    assert_eq!(layout.description, "Workbook, sheet Orders (not read: Largest)");
    let others: Vec<_> = layout.companions.iter().map(|(name, _)| name).collect();
    assert_eq!(others, ["Items", "Products"]);
}
