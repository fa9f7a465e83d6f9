//! A published workspace gives the same figures, and holds nothing that it says is left out.

use milepost_model::{
    Meaning, Milestone, Process, Query, Role, Target, WeekPattern,
    period::PeriodKind,
    protocol::Export,
    query::{Booking, Dimension, Filter, LagUnit, Tab},
    sample,
    scorecard::ScoreColumn,
};

use crate::{
    shapes::{self, Table, rearrange::Cut},
    support::{App, load, load_one},
};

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

#[test]
fn the_period_and_the_scorecards_choices_are_published_but_no_measures_name() {
    let mut app =
        load_one("order,order_date,ship_date,amount,secret_cost\n1,2016-05-02,2016-05-04,9,4\n");
    app.choose(PeriodKind::Quarter, "2016-05");
    app.query.weeks.pattern = Some(WeekPattern::FourFourFive);
    app.query.scorecard.grace_days = 2;
    let expected = app.query.clone();
    app.query.scorecard.sort = Some(ScoreColumn::Measure("secret_cost".into()));
    assert_eq!(app.scorecard().measures, ["secret_cost"]);
    let (published, text, _) = publish(&app, &[]);
    assert_eq!(published.inventory().arrival.view, Some(expected));
    assert!(!text.contains("secret_cost"));
    assert_eq!(published.scorecard().total.finance, app.scorecard().total.finance);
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
fn a_price_list_still_joins_by_a_column_that_is_left_out() {
    let sold = "order_id,order_date,product_id,sku,quantity\n1,2016-04-03,1,TEA-S,2\n2,2016-04-04,1,TEA-L,1\n";
    let app = load(&[("sales.csv", sold), ("prices.csv", "sku,price\nTEA-S,3\nTEA-L,5\n")]);
    let (published, text, masked) = publish(&app, &[]);
    assert_eq!(published.balances().total.total_sales.to_string(), "11");
    assert!(!text.contains("TEA") && masked == ["sku"]);
    assert!(publish(&app, &[attribute("sku")]).1.contains("TEA-L"));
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
    let (_, text, masked) = publish(&app, &[]);
    assert!(!text.contains("voided") && !text.contains("Payout"));
    assert_eq!(masked, ["payment_status"]);
}

/// Fails if the marker is anywhere in what is published, in any case.
fn publish_without_secrets(app: &App) -> App {
    let (published, text, _) = publish(app, &[]);
    let text = text.to_lowercase();
    let found: Vec<String> =
        text.match_indices("secret").map(|(at, _)| text[at..].chars().take(30).collect()).collect();
    assert_eq!(found, [""; 0]);
    published
}

/// Files with the marker in every place that isn't on the list of what may be published.
fn planted() -> App {
    let header = "order_id,product_id,sku,customer_id,carrier_id,order_date,ship_date,status,\
        payment_status,Reason for rejection,quantity,region,secret_heading,secret_password";
    let row = |n: u32| {
        let status = ["Shipped - secret remark", "awaiting secret approval"][n as usize % 2];
        let shipped = ["2016-07-01", ""][n as usize % 2];
        let payment = if n == 3 { "voided - secret card" } else { "paid - secret card" };
        let reason = if n == 5 { "secret bankruptcy" } else { "" };
        let (product, other) = (n % 3, n % 2);
        format!(
            "{n},P{product},secret-sku-{product},secret-buyer-{other},secret-van-{other},\
             2016-06-{n:02},{shipped},{status},{payment},{reason},{n},region-{other},secret-{n},secret\n"
        )
    };
    let orders = format!("{header}\n{}", (1..25).map(row).collect::<String>());
    let products = "sku,product_name,price,supplier\nsecret-sku-0,Cup,3,secret-a\n\
        secret-sku-1,Jug,5,secret-b\nsecret-sku-2,Pot,7,secret-b\nsecret-sku-3,Secret prototype,9,x\n";
    let customers = "customer_id,customer_name,segment\nsecret-buyer-0,Secret Ann,Trade\n\
        secret-buyer-1,Secret Bob,Retail\nsecret-buyer-2,Secret Cy,secret-segment\n";
    let carriers = "id,name,mode\nsecret-van-0,Secret Post,Road\nsecret-van-1,Secret Air,Air\n\
        secret-van-2,Secret Sea,secret-mode\n";
    load(&[
        ("/home/secret/secret-export/client=secret/part-0.csv", orders.as_str()),
        ("secret products.csv", products),
        ("secret customers.csv", customers),
        ("secret carriers.csv", carriers),
        ("secret notes.csv", "secret_topic,secret_text\nsecret,secret\nsecret too,secret\n"),
    ])
}

#[test]
fn no_marker_in_a_column_a_list_a_status_or_a_file_name_is_published() {
    let mut app = planted();
    let has_role = |role| app.inventory().files.iter().any(|file| file.mapping.has(role));
    assert!([Role::Status, Role::ListKey].iter().all(has_role));
    let columns = "order_number product_name order_amount cancel_date";
    assert_eq!(publish_without_secrets(&app).snapshot(columns), app.snapshot(columns));
    for name in ["segment", "mode", "region"] {
        app.query.group = attribute(name);
        assert_eq!(publish_without_secrets(&app).snapshot(name), app.snapshot(name));
        assert!(!app.snapshot(name).contains(&"?".to_owned()), "{name}");
    }
}

#[test]
fn a_reason_that_cancels_a_line_is_published_as_a_yes() {
    let app = load_one(
        "order_id,order_date,amount,Reason for rejection\n1,2016-06-01,5,\n2,2016-06-02,7,secret debt\n",
    );
    assert!(app.inventory().files[0].mapping.has(&Role::CancelFlag));
    assert_eq!(publish_without_secrets(&app).balances().total.total_sales.to_string(), "5");
}

#[test]
fn a_column_keeps_the_name_that_it_got_beside_a_namesake_that_is_left_out() {
    let app = load(&[
        ("customers.csv", "id,name\nC1,Secret Ann\nC2,Secret Bob\n"),
        (
            "orders.csv",
            "order_id,customer_id,product_id,order_date\n1,C1,P1,2016-03-01\n2,C2,P2,2016-03-02\n",
        ),
        ("products.csv", "id,name\nP1,Lamp\nP2,Desk\n"),
    ]);
    let dimensions = publish_without_secrets(&app).inventory().dimensions;
    assert_eq!(dimensions, [Dimension::Product, attribute("product name")]);
}

#[test]
fn a_milestone_that_was_renamed_is_published_without_its_old_words() {
    let mut app = load_one(
        "order_id,status,status_date\n1,placed,2016-06-01\n1,secret check,2016-06-03\n1,shipped,2016-06-04\n",
    );
    let step = Milestone { key: "secret_check".into(), name: "Review".into() };
    let target =
        Target { from: "order".into(), to: step.key.clone(), unit: LagUnit::Days, limit: 3 };
    app.edit(|settings, _| {
        let statuses = [("secret check".to_owned(), Meaning::Milestone(step.key.clone()))].into();
        let milestones = vec![Milestone::keyed("order"), step.clone(), Milestone::keyed("ship")];
        settings.process = Some(Process { milestones, statuses, ..Process::default() });
        settings.targets = vec![target];
    });
    app.query.lag.to = Some(step.key);
    let mut bytes = Vec::new();
    app.session.publish(&app.query, &[], &mut bytes).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains("secret"));
    let mut published = load(&[("w", &bytes)]);
    published.query = published.inventory().arrival.view.unwrap();
    assert_eq!(published.lags(), app.lags());
}

#[test]
fn no_marker_in_a_setting_is_published() {
    let mut app = planted();
    let target =
        |to: &str| Target { from: "order".into(), to: to.into(), unit: LagUnit::Days, limit: 3 };
    app.edit(|settings, inventory| {
        let mut process = inventory.process.clone();
        process.milestones.push(Milestone::keyed("secret_step"));
        process.statuses.insert("secret status".into(), Meaning::Cancel);
        process.left_out.insert("secret_left_out".into());
        settings.process = Some(process);
        settings.targets = vec![target("secret_step"), target("ship")];
        settings.encodings.insert("secret.csv".into(), "gbk".into());
        inventory.files.iter().for_each(|file| settings.set_mapping(file.mapping.clone()));
    });
    assert_eq!(publish_without_secrets(&app).inventory().settings.targets, [target("ship")]);
}

#[test]
fn no_marker_in_the_view_is_published_and_it_never_opens_on_the_data_tab() {
    let app = planted();
    let filter = |name: &str, values: &[&str]| Filter {
        dimension: attribute(name),
        values: values.iter().map(|value| value.to_string()).collect::<Vec<_>>().into(),
    };
    let mut view = Query { tab: Tab::Data, group: attribute("secret group"), ..Query::default() };
    view.filters = vec![
        filter("region", &["region-1", "secret region"]),
        filter("segment", &["secret-segment"]),
        filter("secret column", &["x"]),
        filter("sku", &[]),
    ];
    view.currency = Some("secret".into());
    (view.lag.to, view.lag.compare) = (Some("secret".into()), vec!["secret".into()]);
    (view.balance.booking, view.balance.search) =
        (Booking::Milestone("secret".into()), "secret".into());
    (view.lines.search, view.lines.sort) = ("Secret Ann".into(), Some("secret_heading".into()));
    view.lines.selection.member = Some("secret".into());
    view.lines.selection.except = vec!["secret".into()];

    let mut bytes = Vec::new();
    app.session.publish(&view, &[], &mut bytes).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).to_lowercase().contains("secret"));
    let left = Query { filters: vec![filter("region", &["region-1"])], ..Query::default() };
    assert_eq!(load(&[("w", &bytes)]).inventory().arrival.view, Some(left));
}

#[test]
fn what_a_newer_extract_replaced_is_not_published() {
    let extract = |product: &str, day: u32| {
        let rows = (1..=day)
            .map(|n| format!("{n},1,{},2016-06-{n:02},10\n", if n == 2 { product } else { "Cup" }));
        format!("order_id,line_number,product,order_date,amount\n{}", rows.collect::<String>())
    };
    let app = load(&[("secret 1.csv", extract("secret", 8)), ("secret 2.csv", extract("Jug", 9))]);
    assert_eq!(publish_without_secrets(&app).inventory().lines, 9);
}

#[test]
fn a_list_of_statuses_and_the_numbers_of_invoices_are_not_published() {
    let events = "order_id,status_code,status_date,amount\n1,secret-1,2016-06-01,5\n\
        1,secret-2,2016-06-03,5\n2,secret-1,2016-06-02,7\n";
    let statuses = "status_code,status_name\nsecret-1,Placed\nsecret-2,Shipped\nsecret-3,Secret\n";
    let published =
        publish_without_secrets(&load(&[("e.csv", events), ("statuses.csv", statuses)]));
    assert_eq!(published.snapshot("ship_date"), ["2016-06-03", ""]);

    let rows = |row: fn(u32) -> String| (1..9).map(row).collect::<String>();
    let orders = rows(|n| format!("SO-{n},2016-06-0{n},10\n"));
    let invoices = rows(|n| format!("secret-{n},SO-{n},2016-07-0{n}\n"));
    let payments = rows(|n| format!("secret-pay-{n},secret-{n},2016-08-0{n}\n"));
    let app = load(&[
        ("orders.csv", format!("order_id,order_date,amount\n{orders}")),
        ("invoices.csv", format!("invoice_id,order_id,invoice_date\n{invoices}")),
        ("payments.csv", format!("payment_id,invoice_id,payment_date\n{payments}")),
    ]);
    assert_eq!(publish_without_secrets(&app).snapshot("pay_date")[0], "2016-08-01");
}

#[test]
fn every_shape_of_file_can_be_published_whole_and_in_overlapping_extracts() {
    for (book, mut dice) in shapes::books() {
        let tables = book.tables();
        let extracts = tables.iter().flat_map(|table| table.extracts(Cut::Random, &mut dice));
        let extracts: Vec<_> = extracts.map(|table| table.file()).collect();
        for files in [tables.iter().map(Table::file).collect(), extracts] {
            let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text)).collect();
            let app = load(&files);
            let columns = "order_number product_code order_amount";
            let published = publish(&app, &[]).0;
            assert_eq!(published.snapshot(columns), app.snapshot(columns), "{}", book.title());
        }
    }
}

#[test]
fn the_sample_is_known_on_a_dashboard_and_a_real_file_of_its_name_is_not_taken_for_it() {
    let file = |product: &str| {
        let header = "order_number,product_code,product_name,order_date,order_amount";
        load(&[(sample::NAME, format!("{header}\nSO-100001,{product},Tent,2016-06-01,5\n"))])
    };
    assert!(publish(&file("TN-600"), &[]).0.inventory().has_sample());
    assert!(!file("TN-700").inventory().has_sample());
}

#[test]
fn the_milestone_that_means_delivered_is_published_under_any_name() {
    let orders = "order,order_date,ship_date,delivery_date,payment_date,requested_date\n\
        1,2016-07-01,2016-07-02,2016-07-04,2016-08-20,2016-07-05\n\
        2,2016-07-01,2016-07-03,2016-07-09,2016-08-21,2016-07-05\n";
    for (delivered, on_time) in [(None, 1), (Some("ship".into()), 2)] {
        let mut app = load(&[("orders.csv", orders)]);
        app.edit(|settings, inventory| {
            let process = settings.process.insert(inventory.process.clone());
            process.milestones.iter_mut().for_each(|it| it.name = format!("our {}", it.name));
            process.delivered = delivered;
        });
        assert_eq!(publish(&app, &[]).0.overview().now.delivery.unwrap().lines_on_time, on_time);
    }
}

#[test]
fn what_is_outstanding_of_a_line_is_published() {
    let orders = "order_number,product_code,order_date,quantity,open_quantity,amount\n\
        1,a,2016-07-01,10,4,50\n2,a,2016-07-02,10,0,50\n3,b,2016-07-03,2,2,8\n";
    let (published, ..) = publish(&load(&[("orders.csv", orders)]), &[]);
    assert_eq!(published.overview().open.amount.to_string(), "28");
}
