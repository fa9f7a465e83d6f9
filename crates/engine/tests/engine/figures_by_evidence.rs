//! Columns and tables whose names mislead, and whose values tell.

use crate::{
    strangers::{rows, total},
    support::{load, load_one},
};

#[test]
fn a_price_that_is_another_times_the_quantity_is_the_line_s() {
    // So few lines have several units that an even spread of rows would miss them.
    let header = "order_id,date,sku,quantity,item price,discount,price after discounts";
    let text = rows(header, 300, |n| match n % 100 {
        2 => format!("{n},2016-05-13,Q{n},2,8.00,25%,12.00"),
        _ => format!("{n},2016-05-13,P1,1,4.00,25%,3.00"),
    });
    assert_eq!(total(&load_one(text)), 927.0);
}

#[test]
fn a_unit_cost_on_a_few_rows_shows_that_the_cost_is_the_line_s() {
    let text = rows("date,supplier,material,quantity,cost,unit cost", 20, |n| {
        let each = if n < 3 { format!("{n}.25") } else { String::new() };
        format!("2016-05-13,Ash,M{n},4,{},{each}", n * 4 + 1)
    });
    assert_eq!(total(&load_one(text)), 860.0);
}

#[test]
fn a_tax_value_that_is_most_of_the_bill_is_what_was_taxed() {
    let text = rows("date,invoice no,tax value,gst amount,bill amount", 10, |n| {
        format!("2016-05-13,V{n},{},{},{}", n * 100, n * 18, n * 118)
    });
    assert_eq!(total(&load_one(text)), 5500.0);
}

#[test]
fn tax_that_the_buyer_withholds_is_no_discount() {
    let text = rows("fecha,factura,subtotal,retención,iva,total", 10, |n| {
        let withheld = n % 2 * n * 4;
        format!("2016-05-13,F{n},{},{withheld},{},{}", n * 100, n * 19, n * 119 - withheld)
    });
    assert_eq!(total(&load_one(text)), 5500.0);
}

#[test]
fn an_order_s_quantity_is_not_each_line_s() {
    let text = rows("order id,order date,order quantity,sku,item quantity,amount", 10, |n| {
        format!("{},2016-05-13,3,P{},{},{n}", n.div_ceil(2), n % 2, n % 2 + 1)
    });
    assert_eq!(load_one(text).snapshot("order_quantity")[..2], ["1", "2"]);
}

#[test]
fn a_line_that_a_join_repeats_for_each_payment_counts_once() {
    let with = |last_column: &str| {
        let header = format!("order_id,order_date,line_no,sku,price,{last_column}");
        load_one(rows(&header, 12, |n| {
            let order = n.min(10);
            format!(
                "A{order},2016-05-13,1,P{},5,{}",
                order % 2,
                ["red", "tan", "sky"][n as usize % 3]
            )
        }))
    };
    assert_eq!(total(&with("payment_type")), 50.0);
    assert_eq!(total(&with("colour")), 60.0);
}

#[test]
fn a_line_whose_order_number_was_rounded_is_still_sold() {
    let text = rows("order_id,order_date,sku,amount", 10, |n| {
        format!("{},2016-05-13,P1,5", if n == 4 { "2.02305E+16".into() } else { n.to_string() })
    });
    assert_eq!(total(&load_one(text)), 50.0);
}

#[test]
fn a_footer_that_counts_the_rows_is_no_line() {
    let text = rows("order_id,order_date,sku,amount", 5, |n| format!("70{n},2016-05-13,P1,5"));
    assert_eq!(load_one(text + "5,,,25\n").snapshot("state").len(), 5);
}

#[test]
fn a_piece_with_no_header_takes_that_of_a_file_like_it() {
    let first = rows("order_id,order_date,sku,amount", 5, |n| format!("A{n},2016-05-13,P1,5"));
    let rest = "A6,2016-05-14,P1,7\nA7,2016-05-14,P2,8\n";
    assert_eq!(total(&load(&[("a.csv", first), ("b.csv", rest.into())])), 40.0);
}

#[test]
fn payments_do_not_decide_what_the_orders_key_is() {
    let orders =
        rows("Name,Created at,Lineitem name,Lineitem quantity,Lineitem price,Id", 12, |n| {
            let id = if n % 2 == 1 { format!("65412258203{n:02}") } else { String::new() };
            format!("#10{:02},2016-05-13,P{},1,5,{id}", n.div_ceil(2), n % 2)
        });
    let payments = rows("Order,Name,Created At,Status,Amount", 6, |n| {
        format!("65412258203{:02},#10{n:02},2016-05-13,success,10", n * 2 - 1)
    });
    let app = load(&[("orders_export.csv", orders), ("transactions_export.csv", payments)]);
    assert_eq!((app.snapshot("state").len(), app.net_sales()), (12, 60.0));
}

#[test]
fn bills_are_dated_by_their_own_day_and_not_by_their_payments() {
    let bills = rows("Bill Date,Bill Number,Order Number,Item Name,Item Total", 12, |n| {
        format!("2016-05-13,B{n},B{n},P1,5")
    });
    let payments = rows("Date,Bill Number,Amount", 4, |n| format!("2016-06-02,B{n},5"));
    let app = load(&[("bills.csv", bills), ("payments.csv", payments)]);
    assert_eq!(app.snapshot("order_date"), ["2016-05-13"; 12]);
}

#[test]
fn an_order_is_received_when_it_comes_in() {
    let orders = rows("order_id,received_at,amount", 5, |n| format!("A{n},2016-05-13,5"));
    let invoices = rows("invoice_no,order_id,created_at", 3, |n| format!("V{n},A{n},2016-05-20"));
    let app = load(&[("orders.csv", orders), ("invoices.csv", invoices)]);
    assert_eq!(app.snapshot("order_date"), ["2016-05-13"; 5]);
}

#[test]
fn other_sales_under_the_same_headings_are_not_left_out_in_silence() {
    let sale = |n: u32, base: u32| format!("2016-05-{},{}.50,Ash,2", 10 + n % 5, base + n);
    let billed = rows("date,amount,seller,commission,invoice no,customer,city", 20, |n| {
        format!("{},V{n},Elm,Leeds", sale(n, 100))
    });
    let cash = rows("date,amount,seller,commission", 12, |n| sale(n, 10));
    let question = load(&[("shop.csv", billed), ("cash.csv", cash)]).question();
    assert!(question.contains("cash.csv"), "{question}");
}
