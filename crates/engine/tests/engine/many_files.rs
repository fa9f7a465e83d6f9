//! More files than get a full probe each.

use milepost_model::inventory;

use crate::{
    strangers::rows,
    support::{App, load, load_one},
};

const HEADER: &str =
    "Name,Created at,Lineitem sku,Lineitem quantity,Lineitem price,Subtotal,Shipping Method";

/// Two lines to an order, with the order's own fields on the first.
fn line(n: u32) -> String {
    let (order, day) = (n.div_ceil(2), 1 + n.div_ceil(2) % 28);
    let of_order =
        if n % 2 == 1 { ["12.50,Express", "12.50,Standard"][order as usize % 2] } else { "," };
    format!("#{order},2016-03-{day:02} 09:00:00 -0500,SKU-{},{},2.50,{of_order}", n % 7, 2 + n % 2)
}

fn daily_files() -> Vec<(String, String)> {
    let file = |day: u32| (format!("export_{day}.csv"), rows(HEADER, 80, |n| line(day * 80 + n)));
    (0..40).map(file).collect()
}

fn load_all(files: &[(String, String)]) -> App {
    load(&files.iter().map(|(name, text)| (name.as_str(), text)).collect::<Vec<_>>())
}

#[test]
fn they_give_what_their_rows_give_in_one_file() {
    let app = load_all(&daily_files());
    assert_eq!(app.net_sales(), 1600.0 * 12.5);
    assert_eq!(app.figures(), load_one(rows(HEADER, 3200, line)).figures());
}

#[test]
fn one_that_was_saved_in_another_way_is_read_in_that_way() {
    let mut files = daily_files();
    files[7].1 = files[7].1.replace(',', ";");
    files[8].1 = "A title\n".repeat(60) + &files[8].1;
    assert_eq!(load_all(&files).figures(), load_all(&daily_files()).figures());
}

#[test]
fn a_list_among_them_still_joins() {
    let mut files = daily_files();
    let products = rows("sku,category", 300, |n| format!("SKU-{},C{}", 300 - n, n % 2));
    files.push(("products.csv".into(), products));
    assert!(load_all(&files).snapshot("category").iter().all(|it| it.starts_with('C')));
}

#[test]
fn files_that_read_alike_are_described_once() {
    let files = load_all(&daily_files()).inventory().files;
    assert_eq!(inventory::alike(&files), [Vec::from_iter(0..40)]);
    assert_eq!(files.iter().filter(|file| !file.previews.is_empty()).count(), 1);
}
