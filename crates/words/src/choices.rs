//! The few choices that every figure rests on, put together from [`how_read`]'s words.

use milepost_model::{Kind, Role, inventory::Inventory, left_out::LeftOut};

use crate::{how_read, labels, list, messages, terms};

/// Each with its label. There are none while a question is open.
pub fn all(inventory: &Inventory) -> Vec<(&'static str, String)> {
    if !inventory.questions.is_empty() || inventory.lines == 0 {
        return Vec::new();
    }
    let order = columns(inventory, &[Role::Order]).unwrap_or(how_read::NO_ORDER_NUMBER.into());
    let product = columns(inventory, &[Role::Product, Role::ProductName])
        .unwrap_or(how_read::NO_COLUMN.into());
    let amount =
        inventory.amount_rule.as_ref().map_or(how_read::NO_COLUMN.into(), terms::amount_rule);
    let names: Vec<&str> =
        inventory.milestones.iter().map(|it| labels::milestone_name(inventory, it)).collect();
    let steps = names.join(" → ");
    let process = match inventory.milestones.first().filter(|it| it.key != "order") {
        Some(_) => how_read::without_order_date(&steps, names[0]),
        None => steps,
    };
    let unused = unused_files(inventory);
    let unfit = inventory.left_out.iter().find(|it| **it == LeftOut::Mappings);
    let all = [
        (how_read::ORDER, Some(order)),
        (how_read::PRODUCT, Some(product)),
        (how_read::PROCESS, Some(process)),
        (how_read::NOT_USED, (!unused.is_empty()).then(|| list(&unused))),
        (how_read::SETTINGS, unfit.map(messages::left_out)),
        (how_read::AMOUNT, Some(amount)),
        (how_read::EVIDENCE, inventory.agreement.as_ref().map(how_read::evidence)),
    ];
    all.into_iter().filter_map(|(label, text)| Some((label.as_str(), text?))).collect()
}

/// `None` if the figures use every file.
pub fn unused_files_warning(inventory: &Inventory) -> Option<String> {
    Some(unused_files(inventory).len()).filter(|&files| files > 0).map(how_read::unused_files)
}

fn unused_files(inventory: &Inventory) -> Vec<String> {
    let name =
        |it: &LeftOut| if let LeftOut::List { name } = it { Some(name.clone()) } else { None };
    inventory.left_out.iter().filter_map(name).collect()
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
