//! What the templates need to know of the process and the view.

use milepost_model::{
    Arrange, Day, Kind, Mapping, Meaning, Milestone, MilestoneKey, Process, Query, Role, Settings,
    query::{Booking, Dimension, LagUnit},
    script::Unsupported,
};

use crate::{columns, quote, template::Values};

/// The snapshot's columns that no milestone or attribute names.
const HEADINGS: &str = "order_number product_code customer_number order_amount cancel_date \
    request_delivery_date state stage idle_days flags";

/// The first milestone, and those others that the table has events or a date column for.
pub fn milestones<'p>(mapping: &Mapping, process: &'p Process) -> Vec<&'p Milestone> {
    let is_given = |milestone: &&Milestone| match mapping.kind {
        Kind::Events => (process.statuses.values())
            .any(|meaning| matches!(meaning, Meaning::Milestone(key) if *key == milestone.key)),
        _ => mapping.has(&Role::Milestone(milestone.key.clone())),
    };
    let later = process.milestones.iter().skip(1).filter(is_given);
    process.milestones.first().into_iter().chain(later).collect()
}

/// Milestones count from 1 in the script.
fn number(milestones: &[&Milestone], key: &str) -> Option<usize> {
    milestones.iter().position(|milestone| milestone.key == key).map(|at| at + 1)
}

fn dates_before(number: usize) -> String {
    (1..number).map(|n| format!("date_{n}")).collect::<Vec<_>>().join(", ")
}

pub fn describe_statuses(process: &Process, milestones: &[&Milestone], values: &mut Values) {
    for (status, meaning) in &process.statuses {
        let step = match meaning {
            Meaning::Milestone(key) => number(milestones, key),
            Meaning::Cancel => Some(13),
            Meaning::Closed => Some(14),
            Meaning::Ignore => None,
        };
        let step = step.map_or("-1".into(), |step| step.to_string());
        values.add("statuses", &[("status", &quote::text(status)), ("step", &step)]);
    }
    if !process.statuses.contains_key("") {
        values.add("statuses", &[("status", "''"), ("step", "0")]);
    }
}

/// Names the snapshot's columns. Spark takes names that differ only in case for the same.
pub fn describe_snapshot(
    mapping: &Mapping,
    milestones: &[&Milestone],
    values: &mut Values,
    refused: &mut Vec<Unsupported>,
) {
    let mut taken: Vec<String> = HEADINGS.split(' ').map(String::from).collect();
    taken.extend(mapping.has(&Role::Line).then(|| "line_number".into()));
    taken.extend(mapping.has(&Role::Currency).then(|| "currency".into()));
    let mut claim = |heading: &str| {
        let lower = heading.to_lowercase();
        (!taken.contains(&lower)).then(|| taken.push(lower)).is_some()
    };
    for (milestone, n) in milestones.iter().zip(1_usize..) {
        let headings = ["date", "quantity", "last_date"].map(|s| format!("{}_{s}", milestone.name));
        if !headings[..2 + usize::from(n > 1)].iter().all(|heading| claim(heading)) {
            refused.push(Unsupported::MilestoneName { name: milestone.name.clone() });
        }
        let [date, quantity, last_date] = headings.map(|heading| quote::name(&heading));
        let moved = if n == 1 {
            "if(date_1 IS NULL AND amount IS NULL, NULL, ordered)".into()
        } else {
            format!("if(date_{n} IS NULL, NULL, coalesce(quantity_{n}, ordered))")
        };
        let item = [
            ("n", &*n.to_string()),
            ("date", &date),
            ("quantity", &quantity),
            ("last_date", &last_date),
            ("moved", &moved),
            ("earlier", &dates_before(n)),
        ];
        values.add("milestones", &item);
        if n > 1 {
            values.add("later_milestones", &item);
        }
    }
    let mut attributes: Vec<_> =
        columns::attributes(mapping).map(|(column, field)| (column.name.clone(), field)).collect();
    // Of two names that differ in case, the engine lets the one that sorts first keep its own.
    let mut by_name: Vec<&mut String> = attributes.iter_mut().map(|(heading, _)| heading).collect();
    by_name.arrange();
    for heading in by_name {
        while !claim(heading) {
            *heading += "_attribute";
        }
    }
    for (heading, field) in attributes {
        values.add("attributes", &[("field", &field), ("heading", &quote::name(&heading))]);
    }
    let (last, all_dates) = (milestones.len(), dates_before(milestones.len() + 1));
    values.set("last", &last.to_string());
    values.set(
        "last_quantity",
        &if last > 1 { format!("quantity_{last}") } else { "ordered".into() },
    );
    let latest = match mapping.kind {
        Kind::Events => "event_time".into(),
        _ => format!("greatest({all_dates}, cancel_time)"),
    };
    values.set("latest_time", &latest);
    values.set("all_dates", &all_dates);
    values.set("milestone_names", &quote::texts(milestones.iter().map(|m| m.name.as_str())));
}

pub fn describe_view(
    mapping: &Mapping,
    query: &Query,
    milestones: &[&Milestone],
    values: &mut Values,
    refused: &mut Vec<Unsupported>,
) {
    let date = |day: Option<Day>, open: &str| day.map_or(open.into(), |d| format!("DATE '{d}'"));
    values.set("as_of", &date(query.as_of, "NULL"));
    values.set("from", &date(query.dates.from, "DATE '1899-01-01'"));
    values.set("to", &date(query.dates.to, "DATE '2200-12-31'"));
    values.flag("dates", query.dates.is_set());
    values.set("year_start", &query.year_start.to_string());
    refused.extend(query.weeks.pattern.map(|_| Unsupported::FiscalWeeks));
    values.flag(if query.balance.never_reset { "never_reset" } else { "yearly" }, true);
    let currency = query.currency.as_ref().map(|code| quote::text(&code.to_uppercase()));
    values.set("currency", currency.as_deref().unwrap_or("string(NULL)"));
    if let Some(code) = query.currency.as_ref().filter(|_| !mapping.has(&Role::Currency)) {
        refused.push(Unsupported::CurrencyWithoutColumn { currency: code.clone() });
    }
    let booked = match &query.balance.booking {
        Booking::Order => "date_1".into(),
        Booking::Milestone(key) => format!("date_{}", number(milestones, key).unwrap_or(1)),
        Booking::Earliest => format!("least(NULL, {})", dates_before(milestones.len() + 1)),
    };
    values.set("booked", &booked);
    let booked_at = match &query.balance.booking {
        Booking::Order => None,
        Booking::Milestone(key) => {
            milestones[1..].iter().find(|it| it.key == *key).map(|it| it.name.as_str())
        }
        Booking::Earliest => Some("earliest"),
    };
    values.set("booked_at", &quote::text(booked_at.unwrap_or_default()));
    values.flag("rebooked", booked_at.is_some());

    for filter in query.filters.iter().filter(|filter| !filter.values.is_empty()) {
        let field = match &filter.dimension {
            Dimension::Product => Some("product_code".into()),
            Dimension::Customer => mapping.has(&Role::Customer).then(|| "customer_number".into()),
            Dimension::Attribute(name) => columns::attributes(mapping)
                .find(|found| found.0.name == *name)
                .map(|found| found.1),
            Dimension::Path | Dimension::CurrentStatus | Dimension::Status(_) => None,
        };
        let allowed = quote::texts(filter.values.iter().map(String::as_str));
        match field {
            Some(field) => values.add("filters", &[("field", &field), ("values", &allowed)]),
            None => refused
                .push(Unsupported::FilterWithoutColumn { dimension: filter.dimension.clone() }),
        }
    }
}

/// Each pair of neighbours, first to last, and the query's own step.
pub fn describe_lags(
    settings: &Settings,
    query: &Query,
    milestones: &[&Milestone],
    values: &mut Values,
    refused: &mut Vec<Unsupported>,
) {
    match query.lag.unit {
        LagUnit::Days => {}
        LagUnit::WorkingDays => refused.push(Unsupported::LagsInWorkingDays),
        LagUnit::Hours => refused.push(Unsupported::LagsInHours),
    }
    let last = milestones.len();
    let chosen = |key: &Option<MilestoneKey>| number(milestones, key.as_ref()?);
    let (from, to) = (chosen(&query.lag.from).unwrap_or(1), chosen(&query.lag.to).unwrap_or(last));
    let is_wanted = |a, b| b == a + 1 || [(1, last), (from, to), (to, from)].contains(&(a, b));
    for (a, b) in (1..last).flat_map(|a| (a + 1..=last).map(move |b| (a, b))) {
        let (start, end) = (milestones[a - 1], milestones[b - 1]);
        let target = (settings.targets.iter())
            .find(|t| (&t.from, &t.to, t.unit) == (&start.key, &end.key, LagUnit::Days));
        let item = [
            ("a", &*a.to_string()),
            ("b", &b.to_string()),
            ("from_name", &quote::text(&start.name)),
            ("to_name", &quote::text(&end.name)),
            ("target", &target.map_or("NULL".into(), |target| target.limit.to_string())),
        ];
        if is_wanted(a, b) {
            values.add("steps", &item);
        }
    }
}
