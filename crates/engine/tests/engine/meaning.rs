//! Which rows are sales, and which dates and statuses make the process.

use milepost_model::{
    protocol::Export,
    report::quality::{Cause, Topic},
};

use crate::support::{App, load, load_one};

fn net(app: &App) -> f64 {
    let months = app.cells(Export::Balances, "month_order_amount");
    months.iter().map(|amount| amount.parse().unwrap_or(0.0)).sum()
}

fn open(app: &App) -> usize {
    app.snapshot("state").iter().filter(|state| *state == "open").count()
}

fn process(app: &App) -> String {
    let csv = app.csv(Export::Snapshot);
    let names: Vec<&str> = csv.lines().next().unwrap().split(',').collect();
    let keys = names.iter().filter_map(|name| name.strip_suffix("_date"));
    let is_step = |key: &&str| names.contains(&format!("{key}_quantity").as_str());
    keys.filter(is_step).collect::<Vec<_>>().join(" ")
}

fn count(app: &App, topic: Topic) -> u64 {
    app.quality().findings.iter().find(|it| it.topic == topic).map_or(0, |it| it.count)
}

#[test]
fn fees_are_set_aside_and_returns_count_against_sales() {
    let app = load_one(
        "order_id,order_date,Type,product,quantity,amount
1,2020-03-01,Sale,Mug,2,100
1,2020-03-01,Listing fee,,,7
2,2020-03-02,Sale,Mug,1,50
3,2020-03-03,Return,Mug,1,30
4,2020-03-04,Quote,Mug,9,900",
    );
    assert_eq!((net(&app), count(&app, Topic::Row(Cause::NoSale))), (120.0, 2));
    assert_eq!(app.snapshot("Type"), ["Sale", "Sale", "Return"]);
}

#[test]
fn a_way_to_pay_is_no_type_of_row() {
    let app = load_one(
        "order_id,order_date,Type,amount\n1,2020-03-01,PAYMENT,10\n2,2020-03-02,TRANSFER,20",
    );
    assert_eq!(net(&app), 30.0);
}

#[test]
fn a_documents_category_holds_for_its_lines() {
    let app = load(&[
        ("VBAK.csv", "VBELN,AUDAT,VBTYP\n1,20200301,B\n2,20200302,C\n3,20200303,H"),
        ("VBAP.csv", "VBELN,POSNR,MATNR,NETWR\n1,10,M,900\n2,10,M,100\n3,10,M,30"),
    ]);
    assert_eq!(net(&app), 70.0);
}

#[test]
fn parts_of_a_bundle_and_cancelled_quantities_are_not_sold() {
    let app = load_one(
        "item_id,order_id,parent_item_id,order_date,product_id,qty_ordered,qty_canceled,amount
1,1,,2020-03-01,Kit,1,0,90
2,1,1,2020-03-01,Mat,1,0,90
3,2,,2020-03-02,Mug,10,4,100",
    );
    assert_eq!((net(&app), app.snapshot("state").len()), (150.0, 2));
}

#[test]
fn a_tip_is_no_sale() {
    let app = load_one(
        "order_id,order_date,product_name,quantity,amount\n1,2020-03-01,Mug,1,10\n1,2020-03-01,Tip,1,2",
    );
    assert_eq!(net(&app), 10.0);
}

#[test]
fn a_refund_in_a_row_of_its_own_is_taken_once() {
    for rows in [
        "1,,2020-03-01,refunded,100\n3,1,2020-04-01,refunded,-40",
        "1,,2020-03-01,completed,100\n3,,2020-04-01,refunded,-40",
    ] {
        let head = "order_id,parent_id,order_date,status,amount\n2,,2020-03-02,completed,5";
        assert_eq!(net(&load_one(format!("{head}\n{rows}"))), 65.0);
    }
}

const PAYMENTS: &str = "order_id,order_date,ship_date,status,Financial Status,amount
1,2020-03-01,2020-03-02,fulfilled,paid,1
2,2020-03-01,,unfulfilled,voided,20
3,2020-03-01,,unfulfilled,refunded,300
4,2020-03-01,,unfulfilled,paid,4000";

#[test]
fn a_payments_status_reverses_where_the_orders_never_does() {
    let app = load_one(PAYMENTS);
    assert_eq!((net(&app), open(&app)), (4001.0, 1));
    assert!(app.csv(Export::Snapshot).contains("voided"));
    let app = load_one(format!("{PAYMENTS}\n5,2020-03-01,,cancelled,voided,7"));
    assert_eq!(net(&app), 4321.0);
}

#[test]
fn flags_say_what_was_returned_delivered_or_deleted() {
    let app = load_one(
        "order_id,order_date,ship_date,Returned,is_delivered,is_deleted,amount
1,2020-03-01,2020-03-02,Yes,1,0,1
2,2020-03-01,,No,1,0,20
3,2020-03-01,,No,0,1,300
4,2020-03-01,,No,0,0,4000",
    );
    assert_eq!((net(&app), open(&app)), (4020.0, 1));
}

#[test]
fn trashed_orders_and_sent_quotations_are_no_sales() {
    for other in ["trash", "sent"] {
        let head = "order_id,order_date,status,amount\n1,2020-03-01,sale,10";
        assert_eq!(net(&load_one(format!("{head}\n2,2020-03-01,{other},20"))), 10.0);
    }
}

#[test]
fn an_order_with_no_lines_and_no_value_is_reported() {
    let app = load(&[
        (
            "orders.csv",
            "order_id,order_date\n1,2020-03-01\n2,2020-03-02\n3,2020-03-03\n4,2020-03-04",
        ),
        ("lines.csv", "order_id,product,amount\n1,A,1\n2,A,2\n3,B,3"),
    ]);
    assert_eq!((app.snapshot("state").len(), count(&app, Topic::Row(Cause::NoLines))), (3, 1));
}

#[test]
fn descriptions_and_headings_are_told_from_lines() {
    let app = load_one(
        "Order ID,Order Date,Product,Description,Amount
The order's own number.,When it was placed.,What was sold here.,Any more words.,Value after discount.
1,2020-03-01,Desk,,100
,,,Lighting,0
,,Lamp,,20
2,,Soap Total,,3",
    );
    assert_eq!((net(&app), app.snapshot("state").len()), (120.0, 3));
}

#[test]
fn the_latest_copy_of_an_order_book_counts() {
    let app = load_one(
        "snapshot_date,order_id,product,order_date,ship_date,amount
2020-03-03,1,A,2020-03-01,,100
2020-03-04,1,A,2020-03-01,2020-03-04,100
2020-03-04,2,B,2020-03-02,,20",
    );
    assert_eq!((net(&app), open(&app)), (120.0, 1));
}

#[test]
fn dates_under_unknown_names_are_told_by_which_rows_have_them() {
    let app = load_one(
        "order_id,amount,wibble,zork,ship_date,frob
1,10,2020-03-20,2020-03-01,2020-03-04,2020-03-04
2,10,2020-03-21,2020-03-02,2020-03-05,2020-03-05
3,10,2020-03-22,2020-03-03,2020-03-06,2020-03-06
4,10,2020-03-23,2020-03-04,,",
    );
    assert_eq!((process(&app).as_str(), open(&app), net(&app)), ("order ship", 1, 40.0));
}

#[test]
fn a_delivery_date_on_lines_with_nothing_delivered_is_a_promise() {
    let app = load_one(
        "order_id,order_date,product,Qty,Delivered Qty,Qty to Deliver,Delivery Date
1,2020-03-01,A,5,5,0,2020-03-20
2,2020-03-02,A,5,0,5,2020-03-21",
    );
    assert_eq!((process(&app).as_str(), open(&app)), ("order", 1));
}

#[test]
fn an_exception_is_no_last_step() {
    let rows: String = (1..10).map(|n| format!("\n{n},2020-03-0{n},2020-03-1{n},")).collect();
    let head = "order_id,order_date,ship_date,zork\n10,2020-03-01,2020-03-02,2020-03-25";
    assert_eq!(process(&load_one(format!("{head}{rows}"))), "order ship");
}

#[test]
fn with_no_order_date_the_first_step_dates_the_sales() {
    let app =
        load_one("order_id,paid_at,shipped_at,amount\n1,2020-03-01,2020-03-02,10\n2,2020-03-02,,5");
    assert_eq!((process(&app).as_str(), net(&app)), ("pay ship", 15.0));
}

#[test]
fn a_year_and_month_in_one_column_is_not_the_year() {
    let app = load_one(
        "Order ID,Order YearMonth,Order Year,Order Month,Order Day,Amount\n1,202003,2020,3,10,5",
    );
    assert_eq!(app.snapshot("order_date"), ["2020-03-10"]);
}

#[test]
fn a_date_a_century_off_is_reported() {
    let rows: String = (1..30).map(|n| format!("\n{n},2020-03-01")).collect();
    let app = load_one(format!("order_id,order_date\n30,1905-03-14{rows}"));
    assert_eq!(count(&app, Topic::Cell(Cause::StrayDate)), 1);
}

#[test]
fn an_unknown_status_is_asked_about_only_if_it_could_cancel() {
    let file = |last: &str| {
        let head = "order_id,order_date,status,amount\n1,2020-03-01,zork,1\n2,2020-03-02,frob,2";
        load_one(format!("{head}\n3,2020-03-03,{last},4"))
    };
    assert_eq!(net(&file("cancelled")), 3.0);
    assert!(file("wibble").question().contains("wibble"));
}

#[test]
fn events_that_fail_wait_or_complete() {
    let app = load_one(
        "order_id,status,status_date,amount
1,pending,2020-03-01 09:00,1
1,failed,2020-03-01 09:02,1
1,completed,2020-03-02 09:00,1
2,pending,2020-03-01 09:00,20
2,failed,2020-03-01 09:02,20
3,on hold,2020-03-01 09:00,300",
    );
    assert_eq!((process(&app).as_str(), net(&app), open(&app)), ("order complete", 301.0, 1));
}

#[test]
fn an_activitys_start_and_end_are_one_event() {
    let app = load_one(
        "case_id,activity,lifecycle:transition,timestamp,amount
1,create order,start,2020-03-01 11:00,50
1,create order,complete,2020-03-01 11:10,50
1,ship goods,complete,2020-03-04 11:10,50",
    );
    assert_eq!(net(&app), 50.0);
}
