//! The time zones that the browser knows, by their IANA names.

use js_sys::{Array, Intl, Object};
use serde::Deserialize;

pub const UTC: &str = "UTC";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ResolvedOptions {
    time_zone: String,
}

/// The computer's own.
pub fn local() -> String {
    let options = Intl::DateTimeFormat::new(&Array::new(), &Object::new()).resolved_options();
    let options = serde_wasm_bindgen::from_value::<ResolvedOptions>(options.into());
    options.map_or(UTC.into(), |options| options.time_zone)
}

pub fn all() -> Vec<String> {
    let names = Intl::supported_values_of(Intl::SupportedValuesKey::TimeZone)
        .iter()
        .filter_map(|name| name.as_string())
        .collect::<Vec<_>>();
    [UTC.to_owned()].into_iter().chain(names.into_iter().filter(|name| name != UTC)).collect()
}
