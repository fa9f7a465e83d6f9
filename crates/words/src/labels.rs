//! What the screen calls the things that exports have fixed names for.

use milepost_model::{
    Meaning, Milestone,
    inventory::Inventory,
    query::Dimension,
    report::{
        Member,
        lines::LAG_STATE,
        paths::{CANCEL, CLOSE, SEPARATOR},
        quality::Oddity,
    },
};

use crate::{
    en, names,
    page::{columns, orders},
    terms,
};

/// The Latin alphabet's last letter with an accent, before the phonetic signs.
const LAST_LATIN_LETTER: char = '\u{24f}';

/// A milestone's name, as it stands inside a sentence.
///
/// It is the name that the user gave it. Failing that, it is their commonest status for it, if that
/// is in another script than Latin: `已发货` is a name, where `S` and `SHIPPED_OUT` are codes.
pub fn milestone_name<'a>(inventory: &'a Inventory, milestone: &'a Milestone) -> &'a str {
    if milestone.key != milestone.name.as_str() {
        return &milestone.name;
    }
    let statuses = inventory.statuses.iter().filter(
        |status| matches!(&status.meaning, Some(Meaning::Milestone(key)) if *key == milestone.key),
    );
    let mut names = statuses.map(|status| status.name.as_ref().unwrap_or(&status.status));
    let is_foreign = |letter: char| letter > LAST_LATIN_LETTER && letter.is_alphabetic();
    names.find(|name| name.contains(is_foreign)).map_or(terms::milestone(&milestone.key), |it| it)
}

/// The same, as a label.
pub fn milestone(inventory: &Inventory, milestone: &Milestone) -> String {
    names::title(milestone_name(inventory, milestone))
}

fn exported_as<'a>(inventory: &'a Inventory, name: &str) -> Option<&'a Milestone> {
    inventory.milestones.iter().find(|milestone| milestone.name == name)
}

/// A status as written, or the step that stands for one where the files have only dates.
pub fn status<'a>(inventory: &'a Inventory, name: &'a str) -> &'a str {
    match exported_as(inventory, name) {
        Some(milestone) => milestone_name(inventory, milestone),
        None if [CANCEL, CLOSE].contains(&name) => orders::state(name),
        None => name,
    }
}

/// A path, given as exports spell it.
pub fn path(inventory: &Inventory, path: &str) -> String {
    let statuses: Vec<_> = path.split(SEPARATOR).map(|name| status(inventory, name)).collect();
    statuses.join(SEPARATOR)
}

/// One value of a dimension.
pub fn member(inventory: &Inventory, dimension: &Dimension, member: &Member) -> String {
    match dimension {
        Dimension::Path | Dimension::CurrentStatus => path(inventory, terms::member(member)),
        Dimension::Status(_) => orders::state(&member.key).to_owned(),
        _ => terms::member(member).to_owned(),
    }
}

/// The heading of one of the snapshot's columns, or of a list of problems.
pub fn heading(inventory: &Inventory, column: &str) -> String {
    let of_milestone = |suffix: &str, heading: fn(&str) -> String| {
        let found = exported_as(inventory, column.strip_suffix(suffix)?)?;
        Some(heading(&milestone(inventory, found)))
    };
    orders::heading(column)
        .map(str::to_owned)
        .or_else(|| of_milestone("_date", columns::milestone_date))
        .or_else(|| of_milestone("_quantity", columns::milestone_quantity))
        .or_else(|| of_milestone("_last_date", orders::last_date))
        .unwrap_or_else(|| names::column(column))
}

/// A text cell of the snapshot. Only Milepost's own words are translated.
pub fn cell(inventory: &Inventory, column: &str, exported: &str) -> String {
    match column {
        "state" | LAG_STATE => orders::state(exported).to_owned(),
        "stage" => status(inventory, exported).to_owned(),
        "flags" => {
            let is_listed = |oddity: &Oddity| exported.contains(en::terms::oddity(*oddity));
            crate::reports::flags(Oddity::ALL.into_iter().filter(is_listed))
        }
        // These are a problem's cells, as the user's file has them.
        "value" | "used_value" | "dropped_value" => exported.to_owned(),
        _ => terms::member(&Member { key: exported.to_owned(), name: None }).to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use milepost_model::inventory::StatusCount;

    use super::*;

    fn shipped_as(statuses: &[&str]) -> Inventory {
        let status = |status: &&str| StatusCount {
            status: (*status).to_owned(),
            name: None,
            rows: 1,
            meaning: Some(Meaning::Milestone("ship".into())),
        };
        Inventory {
            milestones: vec![Milestone::keyed("ship")],
            statuses: statuses.iter().map(status).collect(),
            ..Inventory::default()
        }
    }

    #[test]
    fn a_status_in_another_script_names_its_milestone() {
        assert_eq!(heading(&shipped_as(&["S", "已出库", "已发货"]), "ship_date"), "已出库 date");
        assert_eq!(heading(&shipped_as(&["S", "Expédié"]), "ship_date"), "Ship date");
    }

    #[test]
    fn the_users_own_name_comes_before_any_status() {
        let mut inventory = shipped_as(&["已出库"]);
        inventory.milestones[0].name = "dispatch".into();
        assert_eq!(milestone(&inventory, &inventory.milestones[0]), "Dispatch");
    }
}
