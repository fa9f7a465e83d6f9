//! Prices, discounts, totals, refunds and currencies.

use milepost_engine::QueryError;
use milepost_model::{
    protocol::Export,
    query::{Dimension, Filter},
    report::{
        Tally,
        quality::{Oddity, Topic},
    },
    selection::{LineSet, Selection},
};

use crate::support::{day, load, load_one};

fn amounts(columns: &str, rows: &[&str]) -> Vec<String> {
    let rows: String = rows
        .iter()
        .enumerate()
        .map(|(order, row)| format!("{order},p,2016-04-03,{row}\n"))
        .collect();
    load_one(format!("order,product,order_date,{columns}\n{rows}")).snapshot("order_amount")
}

#[test]
fn a_discount_is_a_fraction_a_percentage_or_money() {
    assert_eq!(amounts("quantity,unit_price,discount", &["3,0.3333,0.5", "2,10,0"]), ["0.5", "20"]);
    assert_eq!(
        amounts("quantity,unit_price,discount_percent", &["2,10,25", "2,10,1"]),
        ["15", "19.8"]
    );
    assert_eq!(amounts("quantity,unit_price,discount", &["2,10,3", "2,10,0.5"]), ["17", "19.5"]);
    assert_eq!(amounts("quantity,unit_price,discount", &["2,10,15%", "2,10,"]), ["17", "20"]);
}

#[test]
fn a_discount_comes_off_a_gross_amount_and_never_off_a_net_one() {
    assert_eq!(amounts("gross_amount,discount", &["20,5"]), ["15"]);
    assert_eq!(amounts("amount,discount", &["20,5"]), ["20"]);
}

#[test]
fn a_fine_price_is_multiplied_before_it_is_rounded() {
    assert_eq!(amounts("quantity,unit_price", &["1000000,0.000125"]), ["125"]);
}

#[test]
fn an_order_total_chooses_the_formula_and_is_never_counted_per_line() {
    let app = load_one(
        "order,product,order_date,quantity,unit_price,discount,order_total\n\
         1,a,2016-04-03,2,10,2,21\n1,b,2016-04-03,1,5,0,21\n2,a,2016-04-03,3,10,2,24\n3,a,2016-04-03,1,10,0,99\n",
    );
    assert_eq!(app.snapshot("order_amount"), ["16", "5", "24", "10"]);
    assert_eq!(app.amount_rule().unwrap(), "unit_price × quantity, less discount per unit");
    assert_eq!(
        app.cells(Export::Finding(Topic::Line(Oddity::TotalDiffers)), "order_number"),
        ["3"]
    );
}

#[test]
fn a_total_is_the_amount_only_of_an_order_with_no_lines() {
    let app = load(&[
        ("orders.csv", "order_id,order_date,total\n1,2016-04-03,25\n2,2016-04-03,40\n"),
        ("items.csv", "order_id,sku,qty,unit_price\n1,a,2,10\n1,b,1,5\n"),
    ]);
    assert_eq!(app.snapshot("product_code order_amount"), ["a|20", "b|5", "(unknown)|40"]);
}

#[test]
fn an_orders_refund_is_taken_once_in_its_own_month() {
    let app = load(&[
        (
            "orders.csv",
            "order_id,order_date,refund_amount,refund_date\n1,2016-04-03,10,2016-05-20\n",
        ),
        ("items.csv", "order_id,sku,qty,unit_price\n1,a,2,10\n1,b,1,5\n"),
    ]);
    assert_eq!(
        app.cells(Export::Balances, "month product_code month_order_amount"),
        ["2016-04|a|20", "2016-05|a|-8", "2016-04|b|5", "2016-05|b|-2"]
    );
}

#[test]
fn a_line_that_is_cancelled_and_refunded_is_reversed_once() {
    let app = load_one(
        "order,product,order_date,amount,refund,cancel_date\n1,a,2016-04-03,10,10,2016-05-02\n",
    );
    assert_eq!(
        app.cells(Export::Balances, "month_order_amount month_end_amount_balance"),
        ["10|10", "-10|0"]
    );
}

#[test]
fn an_undated_cancellation_takes_the_last_modified_date_or_marks_the_orders_month() {
    let app = load_one(
        "order,product,order_date,amount,status,last_modified\n\
         1,a,2016-04-03,10,cancelled,2016-06-02\n2,a,2016-05-03,7,cancelled,\n3,a,2016-06-03,1,shipped,2016-06-04\n",
    );
    assert_eq!(app.cells(Export::Balances, "month_order_amount"), ["10", "0", "-9"]);
    assert_eq!(
        app.balances().periods.iter().map(|span| span.assumed_dates).collect::<Vec<_>>(),
        [false, true, false]
    );
}

#[test]
fn currencies_are_never_added_even_when_only_signs_tell_them_apart() {
    let mut app =
        load_one("order,product,order_date,amount\n1,a,2016-04-03,€10\n2,a,2016-04-03,£7\n");
    let refusal = app.session.viewer().unwrap().report(&app.query, 1).unwrap_err();
    assert_eq!(refusal, QueryError::Currency(vec!["EUR".into(), "GBP".into()]));
    app.query.currency = Some("gbp".into());
    assert_eq!(app.cells(Export::Balances, "month_end_amount_balance"), ["7"]);
    assert_eq!(app.quality().money.other_currencies.to_string(), "10");
}

#[test]
fn a_flag_or_a_reason_cancels_a_line_and_a_policy_doesnt() {
    let states = |column: &str, [first, second]: [&str; 2]| {
        load_one(format!("order,product,order_date,amount,{column}\n1,a,2016-04-03,10,{first}\n2,a,2016-04-03,7,{second}\n"))
            .cells(Export::Balances, "month_order_amount")
    };
    for (column, cells) in [
        ("is_cancelled", ["true", "false"]),
        ("Cancelled", ["Y", "N"]),
        ("ABGRU", ["01", ""]),
        ("Reason for rejection", ["Too late", ""]),
        ("是否取消", ["是", "否"]),
    ] {
        assert_eq!(states(column, cells), ["7"], "{column}");
    }
    for (column, cells) in
        [("cancellation_policy", ["strict", ""]), ("can_cancel", ["true", "false"])]
    {
        assert_eq!(states(column, cells), ["17"], "{column}");
    }
}

const PRICE_LIST: (&str, &str) = ("products.csv", "sku,name,price\na,Tea,3\nb,Cake,9\nc,Pie,\n");
const ITEMS: (&str, &str) = ("items.csv", "order_id,sku,quantity\n1,a,2\n1,b,1\n2,a,1\n2,c,1\n");

#[test]
fn lines_with_no_prices_take_those_of_a_product_list() {
    let orders = ("orders.csv", "order_id,ordered_at\n1,2016-04-03\n2,2016-04-04\n");
    let app = load(&[orders, ITEMS, PRICE_LIST]);
    assert_eq!(app.snapshot("order_amount"), ["6", "9", "3", ""]);
    assert_eq!(app.amount_rule().unwrap(), "price in products.csv × quantity");

    let priced = ("items.csv", "order_id,sku,quantity,unit_price\n1,a,2,2\n2,b,1,\n");
    assert_eq!(load(&[orders, priced, PRICE_LIST]).snapshot("order_amount"), ["4", ""]);
}

#[test]
fn list_prices_share_an_order_total_out() {
    let orders = ("orders.csv", "order_id,ordered_at,subtotal\n1,2016-04-03,10\n2,2016-04-04,7\n");
    let app = load(&[orders, ITEMS, PRICE_LIST]);
    assert_eq!(app.snapshot("order_amount"), ["4", "6", "", ""]);
    assert_eq!(app.cells(Export::Balances, "month_order_amount"), ["7", "4", "6", "0"]);
}

#[test]
fn a_total_that_no_price_shares_out_is_a_sale_of_no_known_product() {
    let orders = "order_id,customer_id,ordered_at,ship_date,cancel_date,subtotal\n\
        1,ann,2016-04-03,2016-04-05,,10\n2,bob,2016-04-04,,,7\n3,bob,2016-04-04,,2016-04-09,100\n\
        4,ann,2016-04-05,2016-04-06,,1\n";
    let items = format!("{}3,a,1\n3,b,1\n4,a,1\n", ITEMS.1);
    let mut app = load(&[("orders.csv", orders), ("items.csv", &items)]);
    assert_eq!(app.snapshot("order_amount"), ["", "", "", "", "", "", "1"]);
    let sold = app.cells(Export::Balances, "product_code month_order_amount month_order_quantity");
    assert_eq!(sold, ["(unknown)|17|0", "a|1|4", "b|0|1", "c|0|1"]);

    let (overview, figures) = (app.overview(), |it: Tally| format!("{} {}", it.lines, it.amount));
    let sales = overview.sales.unwrap().now;
    assert_eq!((sales.amount.to_string(), sales.orders), ("18".into(), 3));
    assert_eq!(sales.average_order.unwrap().to_string(), "6");
    assert_eq!([overview.open, overview.cancelled].map(figures), ["2 7", "2 100"]);
    let april = &app.open_orders().months[0];
    assert_eq!([april.ordered, april.closing].map(figures), ["7 118", "2 7"]);
    let money = app.quality().money;
    assert_eq!([money.booked, money.set_aside].map(|sum| sum.to_string()), ["18", "0"]);

    app.query.filters =
        vec![Filter { dimension: Dimension::Customer, values: vec!["ann".into()].into() }];
    assert_eq!(app.balances().total.total_sales.to_string(), "11");
    app.query.filters =
        vec![Filter { dimension: Dimension::Product, values: vec!["a".into()].into() }];
    assert_eq!(app.balances().total.total_sales.to_string(), "1");
}

#[test]
fn totals_that_all_include_tax_flag_only_an_order_that_falls_short() {
    let total = |order| if order == 7 { 5 } else { 22 };
    let line = |order, product| format!("{order},{product},2016-04-03,1,10,{}\n", total(order));
    let rows: String = (0..80).flat_map(|order| [line(order, "a"), line(order, "b")]).collect();
    let app = load_one(format!("order,product,order_date,quantity,unit_price,order_total\n{rows}"));
    let flagged = app.cells(Export::Finding(Topic::Line(Oddity::TotalDiffers)), "order_number");
    assert_eq!(flagged, ["7", "7"]);
}

#[test]
fn such_a_sale_has_only_what_its_lines_share_and_leads_back_to_them() {
    let line = |order, product| format!("{order},2016-04-03,{product},kind-{product},north,1,9\n");
    // More lines than a block holds, so that one order lies in two.
    let rows: String =
        (0..1_400).flat_map(|order| ["a", "b", "c"].map(|it| line(order, it))).collect();
    let header = "order_id,order_date,sku,category,region,quantity,order_total";
    let mut app = load_one(format!("{header}\n{rows}{}", line(9_999, "a")));
    let mut sales_by = |name: &str| {
        app.query.group = Dimension::Attribute(name.into());
        let groups = app.balances().groups.into_iter().filter(|group| group.1.total_sales.0 != 0);
        groups
            .map(|(member, sold)| format!("{} {}", member.key, sold.total_sales))
            .collect::<Vec<_>>()
    };
    assert_eq!(sales_by("category"), ["(unknown) 12600", "kind-a 9"]);
    assert_eq!(sales_by("region"), ["north 12609"]);

    let april = day("2016-04-03").month();
    app.query.group = Dimension::Product;
    app.query.lines.selection = Selection {
        member: Some("(unknown)".into()),
        ..LineSet::Moved { first: april, last: april }.into()
    };
    assert_eq!(app.rows(Export::Lines).len(), 4_200);
}
