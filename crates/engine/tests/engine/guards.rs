//! Totals that can't be right are asked about, and those that only look odd aren't.

use crate::{
    strangers::rows,
    support::{load, load_one},
};

#[test]
fn one_line_that_outweighs_all_the_others_is_named() {
    let with = |quantity: u64| {
        load_one(rows("order_id,order_date,sku,quantity,price", 60, |n| {
            format!("{n},2016-05-13,P1,{},2.50", if n == 7 { quantity } else { 2 })
        }))
    };
    let question = with(40_059_001).question();
    assert!(question.contains("40059001 in row 8, column quantity"), "{question}");
    assert_eq!(with(400).net_sales(), 1295.0);
}

#[test]
fn an_account_that_pays_out_what_comes_in_is_no_list_of_sales() {
    let with_negatives = |one_in: u32| {
        load_one(rows("transaction_id,date,amount", 40, |n| {
            format!("T{n},2016-05-13,{}", if n % one_in == 0 { "-12.50" } else { "12.50" })
        }))
    };
    assert!(with_negatives(2).question().contains("negative rows undo"));
    assert_eq!(with_negatives(4).net_sales(), 250.0);
}

#[test]
fn lines_that_another_file_mostly_leaves_undated_are_asked_about() {
    let orders = rows("order_id,order_date", 3, |n| format!("A{n},2016-05-13"));
    let lines = rows("order_id,sku,amount", 30, |n| format!("A{n},P1,5"));
    let question = load(&[("orders.csv", orders), ("lines.csv", lines)]).question();
    assert!(question.contains("no order date"), "{question}");
}

#[test]
fn an_unknown_event_is_asked_about_only_if_orders_end_with_it() {
    let log = |steps: [&'static str; 3]| {
        load_one(rows("case_id,activity,timestamp,amount", 30, |n| {
            let step = (n as usize - 1) % 3;
            format!("C{},{},2016-05-1{step} 10:00:00,5", n.div_ceil(3), steps[step])
        }))
    };
    assert_eq!(log(["Order created", "Solvency probe", "Shipped"]).net_sales(), 50.0);
    assert!(log(["Order created", "Shipped", "Solvency probe"]).question().contains("Solvency"));
}
