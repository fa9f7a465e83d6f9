//! The Export menu's item for Spark SQL, and its dialog.

use leptos::prelude::*;
use milepost_model::{
    Settings,
    protocol::{Request, Response, SparkScript},
};

use crate::{
    browser::worker,
    controls::{Dialog, button, div, live, paragraph, span, when},
    state::app,
};

pub fn item() -> AnyView {
    let open = RwSignal::new(false);
    let dialog = move || {
        let close = Callback::new(move |()| open.set(false));
        view! { <Dialog title="Spark SQL" on_close=close>{form()}</Dialog> }.into_any()
    };
    let words =
        vec![span("export-name", "Spark SQL…"), span("muted", "A script for the whole history")];
    let item = view! { <button type="button" on:click=move |_| open.set(true)>{words}</button> };
    div("menu exports", vec![item.into_any(), when(move || open.get(), dialog)])
}

fn form() -> AnyView {
    let [table, prefix, refusal] =
        ["sales_order", SparkScript::DEFAULT_PREFIX, ""].map(|text| RwSignal::new(text.to_owned()));
    let download = move |is_periodic: bool, file_name: &'static str| {
        let [table, prefix] = [table, prefix].map(|name| name.read_untracked().trim().to_owned());
        let (settings, query) = (settings_in_force(), app().query.get_untracked());
        let script = SparkScript { settings, query, table, prefix, is_periodic };
        worker::send(Request::Script(script.into()), &[], move |response, blob| {
            refusal.try_set(match response {
                Response::Failed(why) => format!("No script: {why}."),
                _ => String::new(),
            });
            blob.into_iter().for_each(|blob| app().save(file_name, Ok(blob)));
        });
    };
    let about = "The full load builds the snapshot, monthly sales, balances and lags from a Spark or \
        Hive table of events, with the columns, process and filters on screen. The periodic load \
        then adds what has been entered since. Run either with spark-sql -f.";
    let loads = vec![
        button("button push", "Download periodic load", move || {
            download(true, "periodic-load.sql");
        }),
        button("button primary", "Download full load", move || download(false, "full-load.sql")),
    ];
    vec![
        paragraph("muted", about),
        field("Event table", table),
        field("Prefix of the tables that it makes or replaces", prefix),
        live(move || view! { <p class="bad" role="alert">{refusal.get()}</p> }.into_any()),
        div("row", loads),
    ]
    .into_any()
}

fn field(label: &str, text: RwSignal<String>) -> AnyView {
    let input = move |event| text.set(event_target_value(&event));
    view! {
        <label class="stack">
            {span("muted", label)}
            <input type="text" spellcheck="false" prop:value=text.get_untracked() on:input=input />
        </label>
    }
    .into_any()
}

/// What was recognised as well as what was chosen, for the files that are loaded now.
fn settings_in_force() -> Settings {
    let inventory = app().inventory.get_untracked();
    let process = Some(inventory.process.clone());
    let mut settings = Settings { mappings: Vec::new(), process, ..inventory.settings.clone() };
    inventory.files.iter().for_each(|file| settings.set_mapping(file.mapping.clone()));
    settings
}
