//! What a click on a mark can lead to.

use milepost_model::{
    Month, Query,
    query::{Dimension, Filter},
    report::Member,
    selection::{LineSet, Selection},
};
use milepost_words as words;

use crate::{charts::Action, controls::Icon, state::Shown};

pub fn action(shown: &Shown, icon: Icon, label: String, edit: &dyn Fn(&mut Query)) -> Action {
    let mut query = shown.query.clone();
    edit(&mut query);
    Action { icon, label, query }
}

pub fn filter_to_member(shown: &Shown, member: &Member) -> Action {
    let label = words::page::charts::filter_to(&shown.member(member));
    filter_to(shown, label, &shown.query.group, &[&member.key])
}

pub fn filter_to(shown: &Shown, label: String, dimension: &Dimension, keys: &[&str]) -> Action {
    action(shown, Icon::Filter, label, &|query| {
        let values: Vec<String> = keys.iter().map(|&key| key.to_owned()).collect();
        query.filters.retain(|filter| filter.dimension != *dimension);
        query.filters.push(Filter { dimension: dimension.clone(), values: values.into() });
    })
}

pub fn filter_to_months(shown: &Shown, first: Month, last: Month) -> Action {
    let label = words::page::charts::filter_to_months(first, last);
    action(shown, Icon::Filter, label, &|query| query.dates = query.calendar().days(first, last))
}

/// Offered only for a month that ended before the as-of date.
pub fn view_as_of(shown: &Shown, month: Month) -> Option<Action> {
    let day = shown.query.calendar().last_day(month);
    let label = words::page::charts::view_as_of(day);
    (day < shown.report.as_of).then(|| action(shown, Icon::Clock, label, &|q| q.as_of = Some(day)))
}

pub fn show(shown: &Shown, label: String, selection: Selection) -> Action {
    action(shown, Icon::List, label, &|query| query.open_lines(selection.clone()))
}

/// Offered only where there are lines to show. `label` is given their number.
pub fn show_counted(
    shown: &Shown,
    count: u64,
    label: fn(u64) -> String,
    lines: Selection,
) -> Option<Action> {
    (count > 0).then(|| show(shown, label(count), lines))
}

/// A set of lines, within one member of the query's group if one is given.
pub fn within(set: LineSet, member: Option<&Member>) -> Selection {
    Selection { member: member.map(|member| member.key.clone()), ..set.into() }
}

/// A set of lines, outside some members of the query's group.
pub fn without<'a>(set: LineSet, members: impl Iterator<Item = &'a Member>) -> Selection {
    Selection { except: members.map(|member| member.key.clone()).collect(), ..set.into() }
}
