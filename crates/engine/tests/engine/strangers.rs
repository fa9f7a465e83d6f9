//! Habits of real exports, each in a few invented rows.

use crate::support::{App, load, load_one};

fn rows(header: &str, count: u32, row: impl Fn(u32) -> String) -> String {
    (1..=count).fold(format!("{header}\n"), |text, n| text + &row(n) + "\n")
}

fn total(app: &App) -> f64 {
    app.snapshot("order_amount").iter().filter_map(|amount| amount.parse::<f64>().ok()).sum()
}

#[test]
fn an_exact_copy_of_an_order_s_only_row_counts_once() {
    let text = rows("order_id,order_date,item,quantity,amount", 21, |n| {
        format!("{},2016-05-13,Cup,1,5", n.min(20))
    });
    assert_eq!(total(&load_one(text)), 100.0);
}

#[test]
fn an_invoice_for_no_known_order_is_no_line() {
    let orders = rows("order_id,order_date,amount", 5, |n| format!("A{n},2016-05-13,5"));
    let invoices = rows("invoice_no,order_id,invoice_date", 6, |n| format!("V{n},A{n},2016-05-14"));
    assert_eq!(
        load(&[("orders.csv", orders), ("invoices.csv", invoices)]).snapshot("state").len(),
        5
    );
}

#[test]
fn a_header_s_price_and_main_product_are_no_line() {
    let orders = "order_id,order_date,main_product_id,price\n1,2016-05-13,7,12\n2,2016-05-14,8,4\n";
    let items = "order_id,product_id,price\n1,7,8\n1,8,4\n2,8,4\n";
    let app = load(&[("orders.csv", orders), ("order_items.csv", items)]);
    assert_eq!(app.snapshot("product_code order_amount"), ["7|8", "8|4", "8|4"]);
}

#[test]
fn lines_with_no_product_still_give_the_amount() {
    let orders = "order_id,order_date\n1,2016-05-13\n2,2016-05-14\n";
    let details = "order_id,amount,quantity\n1,8,2\n1,4,1\n2,5,1\n";
    assert_eq!(total(&load(&[("a.csv", orders), ("b.csv", details)])), 17.0);
}

#[test]
fn an_order_s_number_on_every_row_beats_its_id_on_the_first() {
    let app = load_one(
        "id,wib,order_date,product,amount\nx1,S1,2016-05-13,Cup,5\n,S1,2016-05-13,Jug,7\nx2,S2,2016-05-13,Cup,6\n",
    );
    assert_eq!(app.snapshot("order_number"), ["S1", "S1", "S2"]);
}

#[test]
fn an_item_id_that_never_repeats_is_no_product() {
    let text = rows("item_id,order_id,order_date,product,amount", 8, |n| {
        format!("{n},{},2016-05-13,{},5", n / 2, ["Cup", "Jug"][n as usize % 2])
    });
    assert_eq!(load_one(text).snapshot("product_code")[..2], ["Jug", "Cup"]);
}

#[test]
fn a_price_of_bulk_goods_is_for_one_unit() {
    let text = rows("order_id,order_date,item,quantity,price", 6, |n| {
        format!("{n},2016-05-13,Bolt,{},0.5", n * 1000)
    });
    assert_eq!(total(&load_one(text)), 10_500.0);
}

#[test]
fn abandoned_carts_in_the_layout_of_orders_are_no_sales() {
    let text = |first: u32| {
        rows("order_id,order_date,item,amount", 2, |n| format!("{},2016-05-13,Cup,5", first + n))
    };
    assert_eq!(
        total(&load(&[("orders.csv", text(0)), ("abandoned checkouts.csv", text(70))])),
        10.0
    );
}

#[test]
fn amounts_in_several_unnamed_currencies_are_taken_in_the_home_one() {
    let app = load_one(
        "order_id,order_date,subtotal,exchange_rate,base_subtotal\n1,2016-05-13,100,1,100\n2,2016-05-14,200,1.1234,224.68\n3,2016-05-15,100,0.9876,98.76\n",
    );
    assert_eq!(app.snapshot("order_amount"), ["100", "224.68", "98.76"]);
}

#[test]
fn a_column_of_currency_codes_is_the_currency_under_any_name() {
    let app = load_one("order_id,order_date,wib,amount\n1,2016-05-13,EUR,5\n2,2016-05-14,USD,7\n");
    assert_eq!(app.inventory().currencies.len(), 2);
}

#[test]
fn a_till_s_refund_row_is_taken_back_once() {
    let sales = rows("receipt number,date,item,quantity,net sales,refunds,event type", 30, |n| {
        format!("{n},2016-05-13,Cup,1,5,0,Payment")
    });
    let app = load_one(sales + "31,2016-05-14,Cup,-1,-5,5,Refund\n");
    let months = app.cells(milepost_model::protocol::Export::Balances, "month_order_amount");
    assert_eq!(months, ["145"]);
}

#[test]
fn a_footer_that_counts_the_orders_is_no_order() {
    let app = load_one(
        "order,order_date,customer,item,amount\nS1,2016-05-13,Ann,Cup,5\nCount,,,,\n1,,,,\n",
    );
    assert_eq!(app.snapshot("order_number"), ["S1"]);
}

#[test]
fn the_reading_is_told_with_its_evidence_and_the_files_that_are_not_used() {
    let sales = "date,item,qty,price,total\n2016-05-13,Cup,2,5,10\n2016-05-14,Jug,3,7,21\n";
    let app = load(&[("sales.csv", sales), ("staff.csv", "staff_id,name\n1,Kim\n")]);
    let told: Vec<String> =
        milepost_words::how_read::choices(&app.inventory()).into_iter().map(|it| it.1).collect();
    let evidence = "qty × price equals total in 100% of 2 rows sampled";
    assert_eq!(
        told,
        [
            "No order number, so each row is an order",
            "item",
            "total",
            evidence,
            "order",
            "staff.csv"
        ]
    );
}

#[test]
fn purchases_take_a_list_s_cost_and_a_list_of_prices_joins_under_any_name() {
    let list = ("wibs.csv", "wib_id,cost_price,selling_price\n1,3,5\n2,4,9\n");
    let orders = |party: &str| {
        format!(
            "order_id,order_date,{party},product_id,quantity\nA,2016-05-13,X,1,2\nB,2016-05-14,Y,2,1\n"
        )
    };
    for (party, expected) in [("supplier", 10.0), ("customer", 19.0)] {
        assert_eq!(total(&load(&[("a.csv", orders(party).as_str()), list])), expected);
    }
}

#[test]
fn the_id_of_an_order_s_product_row_is_not_the_product() {
    let text = rows("order_product_id,order_id,order_date,product_code", 4, |n| {
        format!("{n},{n},2016-05-13,Cup")
    });
    assert_eq!(load_one(text).snapshot("product_code"), ["Cup"; 4]);
}

#[test]
fn a_row_of_units_under_the_header_changes_no_role() {
    let app = load_one(
        "order_id,order_date,item,amount\n,,,EUR\n1,2016-05-13,Cup,5\n2,2016-05-14,Jug,7\n",
    );
    assert_eq!(app.snapshot("order_number order_amount"), ["1|5", "2|7"]);
}
