//! Picks values of a dimension. The engine does the search, so there can be any number.

use leptos::prelude::*;
use milepost_model::{
    Query,
    protocol::{Request, Response},
    query::Dimension,
    report::{Member, Members},
};
use milepost_words as words;

use crate::{
    controls::{div, live, nothing, paragraph, query::search_field, span},
    state::{app, subscribe},
    wording,
};

const LISTED: usize = 60;

/// Where in the query the picked keys go.
#[derive(Clone, Copy)]
pub struct PickerBinding {
    pub values: for<'a> fn(&'a mut Query, &Dimension) -> &'a mut Vec<String>,
    pub most: usize,
}

pub fn picker(dimension: Dimension, binding: PickerBinding) -> AnyView {
    let dimension = StoredValue::new(dimension);
    let search = RwSignal::new(String::new());
    let found = RwSignal::new(None::<Members>);
    let keys = move || (binding.values)(&mut app().query.get(), &dimension.get_value()).clone();
    // Listed first, and kept there while the picker is open so that no row moves under the pointer.
    let picked_at_first = untrack(keys);

    let request = move || {
        let (query, dimension) = (app().query.get_untracked(), dimension.get_value());
        Some(Request::Members { query, dimension, search: search.get(), limit: LISTED })
    };
    subscribe(request, move |response, _| {
        if let Response::Members(members) = response {
            app().learn_names(
                &dimension.get_value(),
                &mut members.top.iter().map(|(member, _)| member),
            );
            found.set(Some(members));
        }
    });

    let row = move |member: &Member, lines: Option<u64>, keys: &[String]| {
        let (key, checked) = (member.key.clone(), keys.contains(&member.key));
        let toggle = move |_| {
            app().edit_query(|query| {
                let values = (binding.values)(query, &dimension.get_value());
                values.retain(|value| *value != key);
                values.extend((!checked).then(|| key.clone()));
            });
        };
        let (full, name) = (
            !checked && keys.len() >= binding.most,
            wording::member(&dimension.read_value(), member),
        );
        let count = span("muted push", &lines.map(words::count).unwrap_or_default());
        view! {
            <label title=name.clone()>
                <input type="checkbox" prop:checked=checked disabled=full on:change=toggle />
                {vec![span("clip", &name), count]}
            </label>
        }
        .into_any()
    };
    let list = live(move || {
        let Some(Members { top, matching }) = found.get() else { return nothing() };
        let (keys, unsearched) = (keys(), search.read().is_empty());
        let first = if unsearched { &picked_at_first[..] } else { &[] };
        let mut rows = Vec::new();
        for key in first {
            let known = top.iter().find(|(member, _)| member.key == *key);
            let name = Some(app().name_of(&dimension.get_value(), key));
            rows.push(row(
                &Member { key: key.clone(), name },
                known.map(|(_, lines)| *lines),
                &keys,
            ));
        }
        let rest = top.iter().filter(|(member, _)| !first.contains(&member.key));
        rows.extend(rest.map(|(member, lines)| row(member, Some(*lines), &keys)));
        let note = match top.len() {
            0 => words::page::filters::NOTHING_MATCHES.to_owned(),
            listed if matching > listed as u64 => {
                words::page::filters::largest_listed(listed, matching)
            }
            _ => String::new(),
        };
        vec![div("menu members", rows), paragraph("muted small", &note)].into_any()
    });
    let on_type = Callback::new(move |typed| search.set(typed));
    vec![search_field(words::page::filters::SEARCH, search.into(), on_type), list].into_any()
}
