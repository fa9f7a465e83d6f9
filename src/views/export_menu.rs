//! The exports of whole tables.

use leptos::prelude::*;
use milepost_model::protocol::{Export, ExportFormat};
use milepost_words as words;

use super::tiles::from_report;
use crate::{
    controls::{Popover, div, paragraph, span},
    state::app,
    wording,
};

pub fn export_menu() -> AnyView {
    let chosen = RwSignal::new(ExportFormat::Csv);
    view! { <Popover label=words::page::exports::EXPORT class="button primary">{content(chosen)}</Popover> }.into_any()
}

fn content(chosen: RwSignal<ExportFormat>) -> AnyView {
    let format = |format: ExportFormat| {
        view! {
            <button
                type="button"
                data-export-format=format.extension()
                aria-pressed=move || (chosen.get() == format).to_string()
                on:click=move |_| chosen.set(format)
            >
                {words::page::exports::format_name(format)}
            </button>
        }
    };
    let table = |export: Export| {
        let (name, holds) = words::page::exports::table(export);
        view! {
            <button type="button" data-export=export.name() on:click=move |_| app().export(export, chosen.get_untracked())>
                {vec![span("export-name", name), span("muted", holds)]}
            </button>
        }
        .into_any()
    };
    let formats = ExportFormat::ALL.map(format).to_vec();
    let scope = from_report(|shown| {
        let is_partial = shown.query.is_filtered() || shown.inventory.currencies.len() > 1;
        let text = words::page::exports::scope(is_partial, &wording::scope(shown));
        Some(paragraph("export-scope", &text))
    });
    vec![
        view! { <div class="segmented even" role="group" aria-label=words::page::exports::FORMAT.as_str()>{formats}</div> }
            .into_any(),
        div("menu exports", Export::OFFERED.into_iter().map(table).collect()),
        super::spark::item(),
        scope,
    ]
    .into_any()
}
