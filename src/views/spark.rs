//! The Export menu's item for Spark SQL, and its dialog.

use leptos::prelude::*;
use milepost_model::{
    Settings,
    protocol::{Request, Response, SparkScript},
};
use milepost_words as words;

use crate::{
    browser::worker,
    controls::{Dialog, button, div, live, paragraph, span, when},
    state::app,
};

pub fn item() -> AnyView {
    let open = RwSignal::new(false);
    let dialog = move || {
        let close = Callback::new(move |()| open.set(false));
        view! { <Dialog title=words::page::exports::SPARK_TITLE on_close=close>{form()}</Dialog> }
            .into_any()
    };
    let words = vec![
        span("export-name", words::page::exports::SPARK_ITEM),
        span("muted", words::page::exports::SPARK_ITEM_NOTE),
    ];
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
                Response::Failed(why) => {
                    words::page::exports::no_script(&words::messages::request_error(&why))
                }
                _ => String::new(),
            });
            blob.into_iter().for_each(|blob| app().save(file_name, Ok(blob)));
        });
    };
    let about = words::page::exports::SPARK_ABOUT;
    let loads = vec![
        button("button push", words::page::exports::DOWNLOAD_PERIODIC_LOAD, move || {
            download(true, "periodic-load.sql");
        }),
        button("button primary", words::page::exports::DOWNLOAD_FULL_LOAD, move || {
            download(false, "full-load.sql")
        }),
    ];
    vec![
        paragraph("muted", about),
        field(words::page::exports::EVENT_TABLE, table),
        field(words::page::exports::TABLE_PREFIX, prefix),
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
