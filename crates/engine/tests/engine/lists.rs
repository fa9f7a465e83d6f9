//! Lists whose columns could be anything's, and the mappings that tell them apart.

use milepost_model::{Form, Kind, Query, Role, Settings, protocol::Export};

use crate::{
    support::{App, load, load_one},
    workspaces::saved,
};

const ORDERS: &str = "order_id,customer_id,product_id,order_date\n1,1,2,2016-01-05\n";
const PEOPLE: &str = "id,name\n1,Ann\n2,Bob\n";
const THINGS: &str = "id,name\n1,Lamp\n2,Desk\n";
const STORES: &str = "id,name\n1,Leeds\n2,York\n";

fn files([people, things]: [&'static str; 2]) -> [(&'static str, &'static str); 4] {
    [("a.csv", ORDERS), (people, PEOPLE), (things, THINGS), ("stores.csv", STORES)]
}

/// As the page and `milepost inspect` write them.
fn settings_file(app: &App) -> String {
    let mut settings = Settings::default();
    app.inventory().files.into_iter().for_each(|file| settings.set_mapping(file.mapping));
    settings.to_file(&Query::default())
}

fn names(app: &App) -> [String; 2] {
    let row = &app.rows(Export::Snapshot)[0];
    ["name", "product name"].map(|column| row.get(column).cloned().unwrap_or_default())
}

#[test]
fn saved_settings_read_each_list_as_before_under_next_month_s_name() {
    let now = ["customers_01.csv", "products_01.csv"];
    let later = ["Customers-02.csv", "products_02 (1).csv"];
    let parts = ["x/customers/part-0", "x/products/part-0"];
    for (before, after) in [(now, later), (parts, parts)] {
        let first = load(&files(before));
        let mut second = App::new(Settings::from_file(&settings_file(&first)).unwrap().0);
        assert_eq!(second.add(&files(after)), []);
        assert_eq!([names(&first), names(&second)], [["Ann", "Desk"]; 2]);
    }
}

#[test]
fn a_choice_for_one_list_leaves_the_others_alone() {
    let mut app = load(&files(["list1.csv", "list2.csv"]));
    for (list, key, name) in
        [(1, Role::Customer, Role::Attribute), (2, Role::Product, Role::ProductName)]
    {
        app.edit(|settings, inventory| {
            let mut mapping = inventory.files[list].mapping.clone();
            mapping.assign(0, key, Form::Value);
            mapping.assign(1, name, Form::Value);
            settings.set_mapping(mapping);
        });
    }
    assert_eq!(names(&app), ["Ann", "Desk"]);
    assert!(app.inventory().files[3].mapping.is_unused());
    let reopened = load(&[("w", saved(&app))]);
    assert_eq!(reopened.inventory().settings, app.inventory().settings);
    assert_eq!(names(&reopened), ["Ann", "Desk"]);
}

#[test]
fn other_files_are_known_by_their_columns_alone() {
    let events =
        load_one("id,order_number,event,at\n1,7,placed,2016-01-05\n2,7,shipped,2016-01-06\n");
    assert_eq!(events.inventory().files[0].mapping.kind, Kind::Events);
    let products = load(&[("a.csv", ORDERS), ("b.csv", "product_id,name\n2,Desk\n")]);
    let sales = load_one("id,order_date,amount\n1,2016-01-05,3\n");
    for text in [&events, &products, &sales].map(settings_file) {
        assert!(!text.contains("\"file\": \""), "{text}");
    }
}

#[test]
fn settings_still_apply_when_the_export_gains_a_column() {
    let mut first = load_one("order_id,order_date,sku,amount\n1,2016-01-15,Cup,5\n");
    first.edit(|settings, inventory| {
        let mut mapping = inventory.files[0].mapping.clone();
        mapping.assign(2, Role::Customer, Form::Value);
        settings.set_mapping(mapping);
    });
    let mut second = App::new(first.inventory().settings);
    assert_eq!(
        second.add(&[("a.csv", "order_id,order_date,town,sku,amount\n2,2016-02-15,Ely,Jug,7\n")]),
        []
    );
    assert_eq!(second.snapshot("customer_number town order_amount"), ["Jug|Ely|7"]);
    assert_eq!(second.inventory().left_out, []);

    let mut third = App::new(first.inventory().settings);
    assert_eq!(third.add(&[("a.csv", "order,date,item\n2,2016-02-15,Jug\n")]), []);
    assert_eq!(third.inventory().left_out, [milepost_model::left_out::LeftOut::Mappings]);
}
