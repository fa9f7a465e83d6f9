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

#[test]
fn goods_may_be_priced_by_their_weight() {
    let text = rows("date,supplier,net weight,unit price,amount,freight,amount paid", 10, |n| {
        format!("2016-05-13,Ash,{n}.5,{},{},7,{}", 20, n * 20 + 10, n * 20 + 17)
    });
    assert_eq!(total(&load_one(text)), 1200.0);
}

#[test]
fn a_date_that_has_two_readings_belongs_with_the_others() {
    let shipped_on = |date: &'static str| {
        load_one(rows("order_id,order_date,ship_date,amount", 12, |n| {
            format!("{n},2016-05-{},{},5", 10 + n, if n == 1 { date } else { "" })
        }))
    };
    assert_eq!(shipped_on("06/01/2016").snapshot("ship_date")[0], "2016-06-01");
    assert_eq!(shipped_on("01/06/2016").snapshot("ship_date")[0], "2016-06-01");
    assert!(shipped_on("05/06/2016").question().contains("day or the month"));
}

#[test]
fn typeset_hyphens_part_a_date_too() {
    let app = load_one("invoice no,date,amount\nV1,01\u{2011}Jan\u{2011}2016,5\n");
    assert_eq!(app.snapshot("order_date"), ["2016-01-01"]);
}

#[test]
fn customers_with_a_day_and_a_total_are_not_the_orders() {
    let customers = rows("id,Email,Created,Status,Total Spend", 12, |n| {
        format!("cus_{n},b{n}@example.com,2016-04-02,,{n}")
    });
    let invoices = rows("id,Customer,Date,Total", 8, |n| format!("in_{n},cus_{n},2016-05-13,5"));
    assert_eq!(load(&[("customers.csv", customers), ("invoices.csv", invoices)]).net_sales(), 40.0);
}

#[test]
fn a_log_whose_cases_are_no_order_s_number_adds_no_lines() {
    let orders = rows("order_id,order_date,amount", 5, |n| format!("{n},2016-05-13,5"));
    let log = rows("case_id,activity,timestamp", 10, |n| {
        format!(
            "CASE-{},{},2016-05-1{}",
            n.div_ceil(2),
            ["Shipped", "Created"][n as usize % 2],
            5 - n % 2
        )
    });
    assert_eq!(load(&[("orders.csv", orders), ("log.csv", log)]).snapshot("state").len(), 5);
}

#[test]
fn purchases_do_not_join_sales_whose_ids_count_from_one_too() {
    let table = |header: &str, count, rest: &str| rows(header, count, |n| format!("{n},{rest}"));
    let app = load(&[
        ("sales_invoices.csv", table("sale_id,invoice_ts,customer_id", 9, "2016-05-13,7")),
        ("sales_items.csv", table("sale_id,product_id,qty,rate,discount", 9, "P1,1,5,0")),
        ("purchase_invoices.csv", table("purchase_id,supplier_id,invoice_date", 4, "3,2016-05-02")),
        ("purchase_items.csv", table("purchase_id,product_id,qty,rate", 4, "P2,50,3")),
    ]);
    assert_eq!((app.snapshot("state").len(), app.net_sales()), (9, 45.0));
}

#[test]
fn the_share_that_was_sold_is_no_price() {
    let header = "order_id,date,sku,qty,selling price,total sold,revenue,sell through rate";
    let text = rows(header, 10, |n| {
        format!("{n},2016-05-13,P1,20,300,{n},{},{}", n * 300, f64::from(n) / 20.0)
    });
    assert_eq!(total(&load_one(text)), 16500.0);
}

#[test]
fn of_two_sums_the_one_that_follows_the_price_is_the_amount() {
    let header = "order_id,date,sku,quantity,unit price,product value,sales value";
    let text = rows(header, 10, |n| {
        format!("{n},2016-05-13,P{n},2,{},{},{}", n * 10, n * 9 + 3, n * 20 - n % 2)
    });
    assert_eq!(total(&load_one(text)), 1095.0);
}

#[test]
fn copies_of_many_units_are_repeats_however_many_there_are() {
    let of = |units: u32| {
        total(&load_one(rows("order_id,order_date,sku,quantity,amount", 30, |n| {
            format!("A{},2016-05-13,P1,{units},5", n.div_ceil(3))
        })))
    };
    assert_eq!((of(40), of(1)), (50.0, 150.0));
}

#[test]
fn a_tick_under_invoice_is_no_order_number() {
    let text =
        rows("date,item,quantity,amount,invoice", 12, |n| format!("2016-05-{},P1,1,5,OK", 10 + n));
    assert_eq!(load(&[("a.csv", text)]).snapshot("order_number")[0], "a.csv:10");
}

#[test]
fn formulas_that_wait_below_the_rows_are_no_lines_and_hide_no_date() {
    let text = rows("supplier,item,qty,price,total,check,collected", 30, |n| match n {
        ..=12 => format!("Ash,P1,1,5,5,ok,2016-05-{}", 10 + n),
        _ => ",,,,0,-,".into(),
    });
    let app = load_one(text);
    assert_eq!((app.snapshot("state").len(), app.net_sales()), (12, 60.0));
}
