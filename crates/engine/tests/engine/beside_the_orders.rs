//! Other tables may date and describe the lines. They never add any, nor change what was ordered.

use crate::{
    strangers::{rows, total},
    support::load,
};

fn orders() -> String {
    rows("order_id,order_date,customer,sku,quantity,amount", 6, |n| {
        format!("A{n},2015-03-04,Ash,P{n},2,10")
    })
}

#[test]
fn shipments_of_unknown_orders_are_no_lines_however_many() {
    let shipments = rows("order_id,ship_date", 20, |n| format!("A{n},2015-03-06"));
    let app = load(&[("orders.csv", orders()), ("shipments.csv", shipments)]);
    assert_eq!(app.snapshot("ship_date"), ["2015-03-06"; 6]);
}

#[test]
fn an_invoice_for_another_product_is_no_line() {
    let invoices =
        rows("order_id,invoice_date,sku", 6, |n| format!("A{n},2015-03-06,P{}", n.min(5)));
    let app = load(&[("orders.csv", orders()), ("invoices.csv", invoices)]);
    assert_eq!(app.snapshot("product_code"), ["P1", "P2", "P3", "P4", "P5", "P6"]);
}

#[test]
fn a_side_table_s_quantity_is_not_the_one_ordered() {
    let issues =
        rows("order_id,sku,inspected_on,quantity", 6, |n| format!("A{n},P{n},2015-03-09,1"));
    let app = load(&[("orders.csv", orders()), ("checks.csv", issues)]);
    assert_eq!(app.snapshot("order_quantity"), ["2"; 6]);
}

#[test]
fn a_delivery_that_failed_cancels_no_sale() {
    let deliveries = rows("order_id,ship_date,delivery_status", 6, |n| {
        format!("A{n},2015-03-06,{}", if n == 1 { "Failed" } else { "Delivered" })
    });
    let app = load(&[("orders.csv", orders()), ("logistics.csv", deliveries)]);
    assert_eq!(
        app.snapshot("cancel_date state").iter().filter(|it| it.contains("cancel")).count(),
        0
    );
    assert_eq!(total(&app), 60.0);
}

#[test]
fn a_rejected_return_gives_nothing_back() {
    let returns = "order_id,sku,return_date,refund_amount,return_status\n\
                   A1,P1,2015-03-09,4,Approved\nA2,P2,2015-03-09,7,Rejected\n";
    let app = load(&[("orders.csv", orders().as_str()), ("returns.csv", returns)]);
    assert_eq!(app.net_sales(), 56.0);
}

#[test]
fn purchases_are_told_by_their_columns_under_any_file_name() {
    let bought = rows("po_id,order_date,supplier,sku,quantity,amount", 9, |n| {
        format!("{n},2015-03-02,Elm,P{n},50,100")
    });
    assert_eq!(total(&load(&[("a.csv", orders()), ("b.csv", bought)])), 60.0);
}

#[test]
fn purchases_that_differ_from_the_sales_only_in_their_key_are_another_table() {
    let table = |key: &str| {
        rows(&format!("{key},date,line_no,product_id,qty,rate,amount,unit,note"), 6, |n| {
            format!("{n},2015-03-04,1,P{n},2,5,10,box,none")
        })
    };
    let (sold, bought) = (table("sale_id"), table("purchase_id").replace(",2,5,10", ",9,1,9"));
    assert_eq!(total(&load(&[("sales_items.csv", sold), ("purchase_items.csv", bought)])), 60.0);
}

#[test]
fn a_wallet_s_log_is_no_second_shop() {
    let log = rows("Order ID,Date,Amount,Status", 4, |n| format!("W{n},2015-03-02,500,success"));
    assert_eq!(total(&load(&[("orders.csv", orders()), ("recharges.csv", log)])), 60.0);
}

#[test]
fn an_order_s_count_of_lines_is_no_line() {
    let orders = rows("order_id,order_date,lines_ordered", 6, |n| format!("A{n},2015-03-04,2"));
    let lines =
        rows("order_id,sku,qty,price", 12, |n| format!("A{},P{},1,5", n.div_ceil(2), n % 2));
    assert_eq!(
        load(&[("orders.csv", orders), ("order_lines.csv", lines)]).snapshot("state").len(),
        12
    );
}

#[test]
fn a_failed_attempt_to_pay_cancels_no_sale() {
    let attempts = rows("order_id,status,created_at", 7, |n| match n {
        7 => "A1,failure,2015-03-04".into(),
        _ => format!("A{n},success,2015-03-05"),
    });
    assert_eq!(load(&[("orders.csv", orders()), ("transactions.csv", attempts)]).net_sales(), 60.0);
}
