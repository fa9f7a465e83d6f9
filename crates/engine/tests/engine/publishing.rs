//! A published workspace gives the same figures, and holds nothing that it says is left out.

use milepost_model::{
    protocol::Export,
    query::{Dimension, Filter},
};

use crate::support::{App, load, load_one};

fn attribute(name: &str) -> Dimension {
    Dimension::Attribute(name.into())
}

/// The published session, its bytes as text, and what was masked.
fn publish(app: &App, chosen: &[Dimension]) -> (App, String, Vec<String>) {
    let mut bytes = Vec::new();
    let masked = app.session.publish(&app.query, chosen, &mut bytes).unwrap();
    let published = App { query: app.query.clone(), ..load(&[("w", &bytes)]) };
    assert_eq!(published.figures()[1..], app.figures()[1..]);
    assert_eq!(published.overview(), app.overview());
    (published, String::from_utf8_lossy(&bytes).into_owned(), masked)
}

fn events() -> String {
    let good = (1..30)
        .map(|n| format!("{n},buyer-{n},p1,N,2016-06-{n:02},,10,region-{},rep-{n}\n", n % 2));
    "order_number,customer_number,product_code,order_status,status_date,request_delivery_date,order_amount,region,rep\n\
     secret-order,secret-buyer,secret-product,N,secret-date,,10,secret-region,x\n\
     secret-other,b,p1,secret-status,2016-06-01,,10,secret-place,x\n\
     secret-ragged,1,2,3,4,5,6,7,8,9,10\n\
     99,b,p1,N,2016-06-01,secret-cell,10,region-1,x\n"
        .to_owned()
        + &good.collect::<String>()
}

#[test]
fn rows_set_aside_and_unused_dimensions_are_not_in_the_file() {
    let mut app = load(&[("/home/secret-user/orders/part-0", events())]);
    assert_eq!(app.inventory().rows_set_aside, 3);
    app.query
        .filters
        .push(Filter { dimension: attribute("region"), values: vec!["region-1".into()].into() });
    let (published, text, masked) = publish(&app, &[]);
    for word in ["secret", "buyer-", "rep-"] {
        assert!(!text.contains(word), "{word}");
    }
    assert_eq!(published.inventory().dimensions, [Dimension::Product, attribute("region")]);
    assert_eq!((published.rows(Export::Problems).len(), masked.len()), (0, 0));
}

#[test]
fn chosen_dimensions_stay() {
    let app = load_one(events());
    let (published, text, _) = publish(&app, &[Dimension::Customer]);
    assert_eq!(published.snapshot("customer_number"), app.snapshot("customer_number"));
    assert!(!text.contains("secret") && !text.contains("region-"));
}

#[test]
fn a_customer_s_attribute_is_published_without_the_customer() {
    let customers = "customer_number,segment,city\nbuyer-1,Trade,secret-city\nbuyer-2,Retail,x\n";
    let mut app = load(&[("orders.csv", events()), ("customers.csv", customers.into())]);
    let (published, ..) = publish(&app, &[]);
    assert_eq!(published.inventory().files.len(), 1);

    app.query.group = attribute("segment");
    let (published, text, masked) = publish(&app, &[]);
    assert_eq!(published.snapshot("segment"), app.snapshot("segment"));
    assert!(!text.contains("secret") && !text.contains("buyer-"));
    assert_eq!(masked, ["customer_number"]);
}

#[test]
fn a_column_that_tells_two_lines_apart_stays_as_numbers() {
    let app = load_one(
        "order_number,line_number,product_code,order_date,order_amount,warehouse\n\
         1,1,p1,2016-06-01,10,secret-east\n1,1,p1,2016-06-01,10,secret-west\n\
         1,2,p2,2016-06-01,10,secret-west\n2,1,p2,2016-06-02,10,secret-west\n",
    );
    let (published, text, masked) = publish(&app, &[]);
    assert_eq!((published.inventory().lines, masked), (4, vec!["warehouse".into()]));
    assert!(!text.contains("secret"));
}

#[test]
fn a_quotation_and_its_lines_are_left_out() {
    let orders =
        "order_number,order_date,status\n1,2016-06-01,placed\nsecret,2016-06-02,Quotation\n";
    let lines = "order_number,product_code,order_amount\n1,p1,10\nsecret,secret-product,20\n";
    let (published, text, _) = publish(&load(&[("orders.csv", orders), ("lines.csv", lines)]), &[]);
    assert_eq!(published.snapshot("order_number order_amount"), ["1|10"]);
    assert!(!text.contains("secret"));
}

#[test]
fn the_column_that_a_price_list_is_joined_by_stays() {
    let sold = "order_id,order_date,product_id,sku,quantity\n1,2016-04-03,1,TEA-S,2\n2,2016-04-04,1,TEA-L,1\n";
    let app = load(&[("sales.csv", sold), ("prices.csv", "sku,price\nTEA-S,3\nTEA-L,5\n")]);
    assert_eq!(publish(&app, &[]).0.balances().total.total_sales.to_string(), "11");
}

#[test]
fn a_list_is_published_only_for_what_is_kept_and_without_its_keys() {
    let orders =
        "order_id,order_date,agent,amount\n1,2016-01-15,secret-ann,5\n2,2016-01-16,secret-bob,7\n";
    let agents = "agent,mail,desk\nsecret-ann,secret-a,secret-d1\nsecret-bob,secret-b,secret-d2\n";
    let desks = "desk,floor\nsecret-d1,Low\nsecret-d2,High\n";
    let mut app = load(&[("o.csv", orders), ("agents.csv", agents), ("desks.csv", desks)]);
    let (published, text, _) = publish(&app, &[]);
    assert!(published.inventory().files.len() == 1 && !text.contains("secret"));

    app.query.group = attribute("floor");
    let (published, text, _) = publish(&app, &[]);
    assert_eq!(published.snapshot("floor"), ["Low", "High"]);
    assert!(!text.contains("secret"));
}

#[test]
fn rows_with_no_order_number_are_published_though_one_is_set_aside() {
    let app = load_one(
        "date,item,amount\n2016-01-15,Cup,5\n1,2,3,4\n2016-01-16,Cup,5\n2016-01-16,Jug,7\n",
    );
    assert_eq!(publish(&app, &[]).0.snapshot("order_amount"), ["5", "5", "7"]);
}

#[test]
fn a_column_that_reverses_sales_stays_and_one_that_only_sets_rows_aside_goes() {
    let app = load_one(
        "order_id,order_date,type,status,payment_status,amount
1,2020-03-01,Sale,shipped,paid,1
2,2020-03-01,Sale,pending,voided,20
3,2020-03-01,Payout,pending,paid,300",
    );
    let (_, text, _) = publish(&app, &[]);
    assert!(text.contains("voided") && !text.contains("Payout"));
}
