//! The query as a URL fragment, such as `tab=lags&lag.unit=hours`: only what isn't the default.

use milepost_model::Query;
use serde_json::{Map, Value};

/// The pair that holds a link's settings, which are no part of the query.
pub const SETTINGS: &str = "settings";

pub fn write(query: &Query) -> String {
    let mut pairs = form_urlencoded::Serializer::new(String::new());
    differences("", &tree(query), &tree(&Query::default()), &mut pairs);
    pairs.finish()
}

pub fn parse(fragment: &str) -> Option<Query> {
    let mut root = Value::Object(Map::new());
    for (path, text) in
        form_urlencoded::parse(fragment.as_bytes()).filter(|pair| pair.0 != SETTINGS)
    {
        let mut node = &mut root;
        // No part of a query lies deeper, and a tree of any depth could overflow the stack.
        for name in path.splitn(6, '.') {
            node = node.as_object_mut()?.entry(name).or_insert(Value::Object(Map::new()));
        }
        *node = serde_json::from_str(&text).unwrap_or_else(|_| Value::String(text.into_owned()));
    }
    let query: Query = serde_json::from_str(&json(&root)).ok()?;
    (1..=12).contains(&query.year_start).then_some(query)
}

/// By way of text, which spares the page a second copy of every type's serialiser.
fn tree(query: &Query) -> Value {
    let text = serde_json::to_string(query).expect("a query is plain data");
    serde_json::from_str(&text).expect("it was just written")
}

fn json(value: &Value) -> String {
    serde_json::to_string(value).expect("a tree is plain data")
}

fn differences(
    path: &str,
    value: &Value,
    default: &Value,
    pairs: &mut form_urlencoded::Serializer<String>,
) {
    match (value, default) {
        _ if value == default => {}
        (Value::Object(fields), Value::Object(defaults)) => {
            for (name, field) in fields {
                let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
                differences(&path, field, defaults.get(name).unwrap_or(&Value::Null), pairs);
            }
        }
        // Text goes without quotes unless it would read as a number or the like.
        (Value::String(text), _) if serde_json::from_str::<Value>(text).is_err() => {
            pairs.append_pair(path, text);
        }
        _ => {
            pairs.append_pair(path, &json(value));
        }
    }
}

#[cfg(test)]
mod tests {
    use milepost_model::{
        query::{Dimension, Filter, LagUnit, Tab},
        selection::LineSet,
    };

    use super::*;

    #[test]
    fn only_what_differs_from_the_default_is_written() {
        let mut query = Query::default();
        assert_eq!(write(&query), "");
        query.tab = Tab::Lags;
        query.lag.unit = LagUnit::Hours;
        assert_eq!(write(&query), "lag.unit=hours&tab=lags");
    }

    #[test]
    fn any_text_survives_the_round_trip() {
        for text in ["007", "12", "null", "\"x\"", "a&b=c#d+e%", "已发货", " "] {
            let mut query = Query::default();
            let dimension = Dimension::Attribute(text.to_owned());
            query.group = dimension.clone();
            query.filters.push(Filter { dimension, values: vec![text.to_owned()].into() });
            query.lines.search = text.to_owned();
            query.lines.selection.set = LineSet::Open { stage: Some(1), idle: Some((4, 7)) };
            assert_eq!(parse(&write(&query)), Some(query));
        }
    }

    #[test]
    fn a_bad_fragment_is_no_query() {
        for fragment in ["intro", "tab=nope", "year_start=13", "as_of=soon", "tab=lags&tab.x=1"] {
            assert_eq!(parse(fragment), None, "{fragment}");
        }
    }
}
