//! The few choices that every figure rests on, in plain words.

use milepost_model::{
    Kind, Role,
    inventory::{Agreement, Inventory},
    left_out::LeftOut,
};

use super::{counted, list, terms};

pub const TITLE: &str = "How these files were read";
pub const ABOUT: &str = "If something here is wrong, change that column's role below.";

/// Each with its label. There are none while a question is open.
pub fn choices(inventory: &Inventory) -> Vec<(&'static str, String)> {
    if !inventory.questions.is_empty() || inventory.lines == 0 {
        return Vec::new();
    }
    let order = columns(inventory, &[Role::Order])
        .unwrap_or("No order number, so each row is an order".into());
    let product =
        columns(inventory, &[Role::Product, Role::ProductName]).unwrap_or("No column".into());
    let amount = inventory.amount_rule.as_ref().map_or("No column".into(), terms::amount_rule);
    let steps: Vec<&str> = inventory.milestones.iter().map(|it| it.name.as_str()).collect();
    let mut process = steps.join(" → ");
    if let Some(first) = inventory.milestones.first().filter(|it| it.key != "order") {
        process += &format!(". With no order date, a sale is dated by \"{}\"", first.name);
    }
    let name =
        |it: &LeftOut| if let LeftOut::List { name } = it { Some(name.clone()) } else { None };
    let unused: Vec<String> = inventory.left_out.iter().filter_map(name).collect();
    let all = [
        ("Order", Some(order)),
        ("Product", Some(product)),
        ("Amount", Some(amount)),
        ("Evidence", inventory.agreement.as_ref().map(evidence)),
        ("Process", Some(process)),
        ("Not used", (!unused.is_empty()).then(|| list(&unused))),
    ];
    all.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
}

/// The names of the orders' columns that have one of these roles.
fn columns(inventory: &Inventory, roles: &[Role]) -> Option<String> {
    let files = inventory.files.iter().filter(|file| file.mapping.kind != Kind::Lookup);
    let mut names: Vec<String> = Vec::new();
    for column in files.flat_map(|file| &file.mapping.columns).filter(|it| roles.contains(&it.role))
    {
        names.extend((!names.contains(&column.name)).then(|| column.name.clone()));
    }
    (!names.is_empty()).then(|| list(&names))
}

fn evidence(Agreement { quantity, price, amount, percent, rows }: &Agreement) -> String {
    format!(
        "{quantity} × {price} equals {amount} in {percent}% of {} sampled",
        counted(*rows, "row")
    )
}
