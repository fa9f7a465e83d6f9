//! The ways in which systems record that goods went back.

use crate::{
    strangers::rows,
    support::{load, load_one},
};

fn orders() -> (&'static str, String) {
    ("orders.csv", rows("order_id,order_date", 10, |n| format!("A{n},2016-05-13")))
}

/// Two lines for each order, of four units at 5.
fn lines() -> (&'static str, String) {
    let line = |n: u32| format!("L{n},A{},P{},4,5", n.div_ceil(2), n % 2);
    ("order_lines.csv", rows("line_id,order_id,sku,quantity,unit_price", 20, line))
}

fn with_return_dates(returned: u32) -> String {
    rows("order_id,order_date,sku,amount,returned_on", 10, |n| {
        format!("{n},2016-05-13,P1,5,{}", if n <= returned { "2016-05-20" } else { "" })
    })
}

#[test]
fn a_return_that_has_only_a_date_refunds_its_line() {
    assert_eq!(load_one(with_return_dates(2)).net_sales(), 40.0);
}

#[test]
fn what_most_customers_bring_back_was_hired() {
    assert_eq!(load_one(with_return_dates(9)).net_sales(), 50.0);
}

#[test]
fn returns_may_name_a_line_by_its_own_key_and_add_up() {
    let returns = "return_id,line_id,returned_on,quantity\n\
                   R1,L3,2016-05-20,1\nR2,L3,2016-05-21,2\nR3,L8,2016-05-21,1\n";
    assert_eq!(load(&[orders(), lines(), ("returns.csv", returns.into())]).net_sales(), 380.0);
}

#[test]
fn a_table_of_returns_with_no_figures_refunds_the_lines_that_it_names() {
    let returns = "order_id,sku,return_date,status\n\
                   A1,P1,2016-05-20,approved\nA2,P0,2016-05-21,rejected\n";
    assert_eq!(load(&[orders(), lines(), ("returns.csv", returns.into())]).net_sales(), 380.0);
}

#[test]
fn a_whole_number_under_returned_counts_units() {
    let text = rows("order_id,order_date,sku,quantity,price,returned", 9, |n| {
        format!("{n},2016-05-13,P1,4,50,{}", n % 3)
    });
    assert_eq!(load_one(text).net_sales(), 1350.0);
}

#[test]
fn a_column_of_cancellations_may_spell_them_out() {
    let text = rows("order_id,order_date,amount,status,cancellation", 9, |n| {
        let said = ["Not cancelled", "Fully cancelled", "Partly cancelled"][n as usize % 3];
        format!("{n},2016-05-13,5,shipped,{said}")
    });
    assert_eq!(load_one(text).net_sales(), 30.0);
}

#[test]
fn an_italian_credit_note_is_known_by_its_code() {
    let text = rows("numero,data,tipo documento,importo", 10, |n| {
        format!("{n},2016-05-13,{},5", if n == 4 { "TD04" } else { "TD01" })
    });
    assert_eq!(load_one(text).net_sales(), 40.0);
}
