//! Files of different kinds together, and what statuses mean.

use milepost_model::{
    Meaning, Milestone,
    protocol::Export,
    report::quality::{Oddity, Topic},
};

use crate::support::{day, load, load_one};

#[test]
fn the_later_entry_of_an_event_wins() {
    let file = |quantity, entered| {
        format!(
            "id,order,product,status,status_date,entry_date,quantity\n1,1,p,N,2016-04-03,{entered},{quantity}\n"
        )
    };
    let app = load(&[("a.csv", file(5, "2016-04-09")), ("b.csv", file(3, "2016-04-04"))]);
    assert_eq!(app.snapshot("order_quantity"), ["5"]);
}

#[test]
fn a_line_found_again_is_replaced_by_last_modified_then_cancellation() {
    let header = "order,product,order_date,ship_date,cancel_date,amount,last_modified\n";
    let a = format!(
        "{header}1,p,2016-04-03,,,7,2016-05-01\n2,p,2016-04-03,,2016-04-04,1,2016-04-09\n3,p,2016-04-03,,,1,2016-04-09\n3,p,2016-04-03,,,2,2016-04-09\n"
    );
    let b = format!(
        "{header}1,p,2016-04-03,2016-04-05,,9,2016-04-06\n2,p,2016-04-03,2016-04-08,,1,2016-04-09\n"
    );
    let app = load(&[("a.csv", a), ("b.csv", b)]);
    assert_eq!(
        app.snapshot("order_number order_amount state"),
        ["1|7|open", "2|1|cancelled", "3|1|open", "3|2|open"]
    );
}

#[test]
fn a_file_of_shipments_adds_to_a_file_of_orders() {
    let app = load(&[
        ("orders.csv", "order,product,order_date,quantity,amount\n1,p,2016-04-03,5,50\n"),
        (
            "shipments.csv",
            "order,product,ship_date,ship_quantity\n1,p,2016-04-09,3\n1,p,2016-04-06,2\n",
        ),
    ]);
    assert_eq!(
        app.snapshot("order_amount ship_date ship_quantity state"),
        ["50|2016-04-06|5|completed"]
    );
}

#[test]
fn an_orders_fields_on_its_first_line_apply_to_all_its_lines() {
    let app = load_one(
        "order,order_date,ship_date,currency,product,quantity,unit_price\n\
         1,2016-04-03,2016-04-05,EUR,a,1,5\n1,2016-04-03,,,b,2,5\n2,2016-04-04,,EUR,a,1,5\n",
    );
    assert_eq!(
        app.snapshot("ship_date ship_quantity currency"),
        ["2016-04-05|1|EUR", "2016-04-05|2|EUR", "||EUR"]
    );
    let continued = load_one(
        "order,order_date,customer,product,amount\n1,2016-04-03,c,a,5\n,,,b,7\n2,2016-05-03,d,a,1\n",
    );
    assert_eq!(
        continued.snapshot("order_number order_date customer_number"),
        ["1|2016-04-03|c", "1|2016-04-03|c", "2|2016-05-03|d"]
    );
}

#[test]
fn a_line_that_waits_doesnt_take_its_neighbours_date() {
    let app = load_one(
        "order,product,order_date,ship_date\n1,a,2016-04-03,2016-04-05\n1,b,2016-04-03,\n",
    );
    assert_eq!(app.snapshot("ship_date"), ["2016-04-05", ""]);
}

#[test]
fn surrogate_keys_lead_to_one_product_and_real_dates() {
    let facts = (
        "fact.csv",
        "order_number,product_sk,order_date_sk,order_amount\n1,1,41,10\n2,2,42,20\n3,9,42,5\n4,1,77,1\n",
    );
    let products =
        ("product_dim.csv", "product_sk,product_code,product_name\n1,p1,Disk\n2,p1,Hard disk\n");
    let mut app = load(&[facts, products]);
    assert!(app.question().contains("order_date_sk holds keys"));
    app.add(&[("date_dim.csv", "date_sk,date\n41,2016-06-30\n42,2016-07-01\n")]);
    assert_eq!(
        app.snapshot("product_code product_name order_date"),
        [
            "p1|Disk|2016-06-30",
            "p1|Hard disk|2016-07-01",
            "(key 9)|(unknown)|2016-07-01",
            "p1|Disk|"
        ]
    );
    assert_eq!(app.cells(Export::Problems, "row value"), ["5|77"]);
    assert_eq!(app.balances().groups[0].0.label(), "Hard disk");
    assert!(
        app.quality()
            .findings
            .iter()
            .any(|finding| (finding.topic, finding.count) == (Topic::Line(Oddity::NotInLookup), 1))
    );
}

#[test]
fn codes_are_asked_about_until_a_lookup_names_them() {
    let mut app = load_one(
        "order,status,status_date\n1,3,2016-04-03\n1,1,2016-04-05\n2,3,2016-04-04\n2,1,2016-04-09\n",
    );
    assert!(app.question().contains("\"1\" (2 rows) and \"3\" (2 rows)"));
    let proposed: Vec<_> = app.inventory().process.statuses.into_values().collect();
    assert_eq!(
        proposed,
        [Meaning::Milestone("status_1".into()), Meaning::Milestone("order".into())]
    );
    app.add(&[("statuses.csv", "status_code,status_name\n3,Placed\n1,Shipped\n")]);
    assert_eq!(app.snapshot("ship_date"), ["2016-04-05", "2016-04-09"]);
}

#[test]
fn letters_count_only_where_n_occurs() {
    assert!(
        load_one("order,status,status_date\n1,A,2016-04-03\n1,C,2016-04-05\n")
            .question()
            .contains("statuses mean")
    );
}

#[test]
fn a_renamed_milestone_renames_its_columns() {
    let mut app = load_one("order,status,status_date\n1,N,2016-04-03\n1,S,2016-04-05\n");
    app.edit(|settings, inventory| {
        let mut process = inventory.process.clone();
        process.milestones[1] = Milestone { key: "ship".into(), name: "dispatch".into() };
        settings.process = Some(process);
    });
    assert_eq!(app.snapshot("dispatch_date"), ["2016-04-05"]);
}

#[test]
fn an_empty_status_is_the_order_only_on_a_lines_only_event() {
    let rows: String = (2..12).map(|order| format!("{order},N,2016-04-03,1\n")).collect();
    let app = load_one(format!(
        "order,status,status_date,amount\n0,,2016-03-01,5\n1,,2016-03-01,6\n1,S,2016-03-02,6\n{rows}"
    ));
    assert_eq!(app.snapshot("order_date order_amount")[..2], ["2016-03-01|5", "|"]);
    assert_eq!(app.cells(Export::Problems, "row column"), ["3|status"]);
}

#[test]
fn received_means_placed_where_it_comes_first() {
    let app = load_one("order,status,status_date\n1,received,2016-04-03\n1,shipped,2016-04-05\n");
    assert_eq!(app.snapshot("order_date ship_date"), ["2016-04-03|2016-04-05"]);
}

#[test]
fn a_first_milestone_that_is_missing_or_late_is_asked_about() {
    assert!(
        load_one("order,status,status_date\n1,shipped,2016-04-03\n1,delivered,2016-04-05\n")
            .question()
            .contains("when an order was placed")
    );
    assert!(
        load_one("order,status,status_date\n1,placed,2016-04-09\n1,shipped,2016-04-05\n")
            .question()
            .contains("isn't usually the first")
    );
}

#[test]
fn monthly_sales_overlap_once_and_are_refused_for_a_month_with_orders() {
    let sales = "month,product,amount\n2016-02,p,5\n2016-03,p,7\n";
    let mut app = load(&[
        ("a.csv", sales),
        ("b.csv", sales),
        ("orders.csv", "order,product,order_date,amount\n1,p,2016-04-03,10\n"),
    ]);
    assert_eq!(app.cells(Export::Balances, "month_end_amount_balance"), ["5", "12", "22"]);
    app.add(&[("more.csv", "order,product,order_date,amount\n2,p,2016-03-03,10\n")]);
    assert!(app.question().contains("2016-03 has both orders and monthly sales"));
}

#[test]
fn events_after_today_are_left_out_and_reported() {
    let app =
        load_one("order,status,status_date\n1,N,2016-04-03\n1,S,2061-04-05\n2,N,2061-04-03\n");
    assert_eq!(
        (app.snapshot("ship_date"), app.inventory().span.unwrap().1),
        (vec![String::new()], day("2016-04-03"))
    );
    assert_eq!(app.rows(Export::Finding(Topic::Line(Oddity::AfterToday))).len(), 2);
}

#[test]
fn a_timeline_gives_each_events_file_and_row() {
    let app = load(&[
        ("history.csv", "order_id,status,created_at\n1,shipped,2016-07-14\n1,placed,2016-07-01\n"),
        ("items.csv", "order_id,sku,qty,unit_price\n1,b,2,10\n1,a,1,5\n"),
    ]);
    let viewer = app.session.viewer().unwrap();
    let (line, _) = viewer.lines(&app.query, 1, 1).unwrap().rows[0];
    let events = viewer.timeline(&app.query, line).unwrap().events;
    let events: Vec<_> = events
        .iter()
        .map(|event| format!("{:?} {} {}:{}", event.what, event.when, event.file, event.row))
        .collect();
    assert_eq!(
        events,
        [
            "Described  items.csv:2",
            "Milestone(0) 2016-07-01 history.csv:3",
            "Milestone(1) 2016-07-14 history.csv:2"
        ]
    );
}

#[test]
fn the_grid_searches_and_sorts_with_empty_cells_last() {
    let mut app = load_one(
        "order,product,order_date,amount\n10,Tent,2016-04-03,5\n9,tent peg,2016-04-03,\n8,Stove,2016-04-03,9\n7,TENT,2016-04-03,7\n",
    );
    assert_eq!(app.cells(Export::Lines, "order_number"), ["7", "8", "9", "10"]);
    (app.query.lines.search, app.query.lines.sort, app.query.lines.descending) =
        ("tEnt".into(), Some("order_amount".into()), true);
    assert_eq!(app.cells(Export::Lines, "order_number"), ["7", "10", "9"]);
}

#[test]
fn a_line_with_no_dates_can_be_cancelled_before_any_order() {
    let app = load_one(
        "order,product,order_date,ship_date,status,last_modified\n1,a,,,cancelled,2015-01-05\n\
         2,a,2016-04-03,2016-04-05,shipped,2016-04-05\n",
    );
    let book = &app.open_orders().months[0];
    assert_eq!(
        (book.month.to_string(), book.opening.lines, book.cancelled.lines),
        ("2015-01".into(), 1, 1)
    );
}

#[test]
fn a_key_is_the_products_code_where_its_list_has_no_other() {
    let lines = ("lines.csv", "order_id,part_key,order_date\n1,7,2016-04-03\n2,8,2016-04-03\n");
    let app = load(&[lines, ("parts.csv", "part_key,part_name\n7,Bolt\n8,Bolt\n")]);
    assert_eq!(app.snapshot("product_code part_name"), ["7|Bolt", "8|Bolt"]);
}

#[test]
fn a_list_of_something_else_asks_nothing_and_changes_nothing() {
    let orders = ("orders.csv", "order_id,product,order_date,amount\n1,a,2016-04-03,5\n");
    let stores = ("stores.csv", "id,name,opened_at\ns1,Leeds,2015-01-01\ns2,York,2015-02-01\n");
    let app = load(&[orders, stores]);
    assert_eq!(app.figures(), load(&[orders]).figures());
    assert!(app.inventory().files[1].mapping.is_unused());
}

const SOLD: (&str, &str) = (
    "sales.csv",
    "order_id,order_date,customer_id,product_id,Lineitem sku,quantity\n\
    1,2016-04-03,1,1,TEA-S,2\n2,2016-04-04,2,1,TEA-L,1\n",
);

#[test]
fn a_list_keyed_by_a_plain_id_is_of_what_its_file_is_named_for() {
    let list = "id,name\n1,Ann\n2,Bob\n";
    for name in ["raw_customers.csv", "Customer list 2016.csv"] {
        assert_eq!(
            load(&[SOLD, (name, list)]).snapshot("customer_number name"),
            ["1|Ann", "2|Bob"]
        );
    }
    for name in ["stores.csv", "customer_groups.csv", "product_categories.csv"] {
        let app = load(&[SOLD, (name, list)]);
        assert_eq!(app.figures(), load(&[SOLD]).figures());
        let rows =
            app.inventory().files.iter().find(|file| file.name == name).unwrap().rows.unwrap();
        assert_eq!((rows.used, rows.skipped), (0, 2));
    }
}

#[test]
fn rows_that_only_refer_to_customers_or_products_describe_neither() {
    let posts = ("posts.csv", "id,user_id,content\n7,1,Good\n8,1,Bad\n9,2,Fine\n");
    let supplies =
        ("supplies.csv", "id,name,cost,sku\n1,Cup,7,TEA-S\n2,Lid,3,TEA-S\n1,Cup,7,TEA-L\n");
    assert_eq!(load(&[SOLD, posts, supplies]).figures(), load(&[SOLD]).figures());
}

#[test]
fn a_product_list_is_joined_by_the_column_that_holds_its_keys() {
    let list = ("prices.csv", "sku,size,price\nTEA-S,small,3\nTEA-L,large,5\n");
    assert_eq!(
        load(&[SOLD, list]).snapshot("product_code size order_amount"),
        ["1|small|6", "1|large|5"]
    );
    let by_id = ("kinds.csv", "product_id,kind\n1,drink\n");
    assert_eq!(load(&[SOLD, list, by_id]).snapshot("size kind"), ["small|drink", "large|drink"]);
}

#[test]
fn a_step_that_is_never_recorded_keeps_no_line_waiting() {
    let orders = |last| {
        format!(
            "order_id,order_date,ship_date,delivery_date\n1,2016-01-03,2016-01-05,\n2,{last},{last},\n"
        )
    };
    let app = load(&[("year.csv", orders("2016-12-01"))]);
    assert_eq!((app.inventory().milestones.len(), app.overview().open.lines), (2, 0));
    assert_eq!(load(&[("week.csv", orders("2016-01-06"))]).overview().open.lines, 2);
}
