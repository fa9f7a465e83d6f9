//! Sales that would be counted twice, in no month or hardly at all are a question.

use crate::{
    strangers::rows,
    support::{load, load_one},
};

fn shop(month: u32) -> String {
    rows("order_id,order_date,sku,quantity,amount", 20, |n| {
        format!("W{n},2015-{month:02}-{n:02},Cup,1,5")
    })
}

fn till() -> String {
    rows("Order No,Date,Product,Units,Price,Cashier", 12, |n| {
        format!("T{n},2015-03-{n:02},Cup,1,7,Ash")
    })
}

#[test]
fn unlike_tables_of_the_same_days_add_up_only_once_the_user_says_so() {
    let mut app = load(&[("web.csv", shop(3)), ("store.csv", till())]);
    assert!(
        app.question().starts_with("store.csv and web.csv have different columns"),
        "{}",
        app.question()
    );
    app.edit(|settings, inventory| settings.set_mapping(inventory.files[0].mapping.clone()));
    assert_eq!(app.net_sales(), 184.0);
}

#[test]
fn a_table_that_takes_up_where_another_left_off_needs_no_question() {
    assert_eq!(load(&[("web.csv", shop(4)), ("store.csv", till())]).net_sales(), 184.0);
}

#[test]
fn an_order_date_that_most_sales_lack_is_a_question() {
    let dated_from = |first: u32| {
        load_one(rows("order_id,order_date,amount", 30, |n| {
            format!("{n},{},5", if n >= first { "2015-03-04" } else { "" })
        }))
    };
    assert!(dated_from(25).question().contains("most of its sales have no order date"));
    assert_eq!(dated_from(11).net_sales(), 100.0);
}

#[test]
fn a_price_that_few_rows_have_is_a_question_beside_money_that_all_have() {
    let text = rows("order_id,order_date,item,price,agreed", 30, |n| {
        format!("{n},2015-03-04,Cup,{},{}.25", if n % 10 == 0 { "9.50" } else { "" }, 20 + n)
    });
    assert!(load_one(text).question().contains("empty on most rows"));
}

#[test]
fn money_in_cents_is_shown_in_whole_units() {
    let text = "order_id,order_date,sku,quantity,unit_price_cents,discount_cents\n\
                1,2015-03-04,Cup,2,1250,100\n2,2015-03-05,Mug,1,999,0\n";
    assert_eq!(load_one(text).snapshot("order_amount"), ["24", "9.99"]);
}

#[test]
fn two_prices_in_one_cell_are_a_question() {
    let text = rows("Date,Product,List Price/Price Paid,Quantity", 12, |n| {
        format!("2015-03-04,Cup,{n}95/{n}50,1")
    });
    assert!(load_one(text).question().contains("List Price/Price Paid"));
}
