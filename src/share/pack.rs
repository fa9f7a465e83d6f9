//! The dialog in which the month's pack is put together. A worker writes the file.

use leptos::prelude::*;
use milepost_model::{
    pack::{PackChoices, PackFormat, PackRequest, Reader, SectionChoice, SectionKind},
    protocol::Request,
};
use milepost_words::{self as words, Language, locale::Locale, page::report as said};

use super::{
    action::{action, download},
    error::ShareError,
};
use crate::{
    controls::{Choices, Segmented, Select, checkbox, div, nothing, paragraph, span, when},
    state::{app, waiting},
};

thread_local! {
    /// It outlasts the dialog, so that its author can look a figure up, but it is never stored.
    static COMMENTARY: ArcRwSignal<String> = ArcRwSignal::default();
}

pub fn dialog() -> Vec<AnyView> {
    let saved = app().inventory.read_untracked().settings.pack.clone().unwrap_or_default();
    let (choices, format) = (RwSignal::new(saved), RwSignal::new(PackFormat::default()));
    let commentary = RwSignal::from(COMMENTARY.with(Clone::clone));
    on_cleanup(move || choices.try_get_untracked().into_iter().for_each(save));

    let title = view! {
        <label class="pack-field">
            {span("export-name", said::TITLE)}
            <input
                type="text"
                placeholder=words::pack::TITLE.to_owned()
                prop:value=choices.read_untracked().title.clone()
                on:input=move |event| choices.write().title = event_target_value(&event)
            />
        </label>
    };
    let remarks = view! {
        <label class="pack-field">
            {span("export-name", said::COMMENTARY)}
            <textarea
                rows="3"
                placeholder=said::COMMENTARY_HINT.to_owned()
                prop:value=commentary.get_untracked()
                on:input=move |event| commentary.set(event_target_value(&event))
            />
        </label>
    };
    let sections = SectionKind::ALL.map(|kind| section(choices, kind));
    let names_orders = checkbox(
        said::NAME_ORDERS,
        move || choices.read().names_orders,
        move |on| choices.write().names_orders = on,
    );
    let formats = Signal::derive(move || {
        Choices::of(&PackFormat::ALL.map(|it| (it, said::format_name(it))), &format.get())
    });
    let pick_format = move |at: usize| format.set(PackFormat::ALL[at]);
    let start = move || {
        // The engine answers in order, so the pack is made under these choices.
        save(choices.get_untracked());
        write(commentary.get_untracked(), format.get_untracked())
    };
    vec![
        paragraph("", said::ABOUT),
        title.into_any(),
        remarks.into_any(),
        div(
            "pack-field",
            vec![span("export-name", said::SECTIONS), div("pack-sections", sections.into())],
        ),
        div("share-choices", vec![names_orders, paragraph("muted", said::KEPT)]),
        div(
            "pack-action",
            vec![
                view! { <Segmented label=said::FORMAT choices=formats on_pick=pick_format /> }
                    .into_any(),
                action(said::DOWNLOAD, start),
            ],
        ),
    ]
}

fn section(choices: RwSignal<PackChoices>, kind: SectionKind) -> AnyView {
    let is_chosen = move || choices.read().sections.iter().any(|it| it.kind == kind);
    let toggle = move |on: bool| {
        let sections = &mut choices.write().sections;
        sections.retain(|it| it.kind != kind);
        if on {
            let at = sections.iter().position(|it| it.kind > kind).unwrap_or(sections.len());
            sections.insert(at, SectionChoice { kind, group: None });
        }
    };
    let group = if kind.has_groups() {
        when(is_chosen, move || grouping(choices, kind))
    } else {
        nothing()
    };
    div("pack-section", vec![checkbox(words::pack::section(kind), is_chosen, toggle), group])
}

fn grouping(choices: RwSignal<PackChoices>, kind: SectionKind) -> AnyView {
    let chosen = choices.read_untracked().sections.iter().find(|it| it.kind == kind).cloned();
    let chosen = chosen.and_then(|section| section.group);
    let offered = app().inventory.read_untracked().dimensions.clone();
    let mut groups: Vec<_> = [None].into_iter().chain(offered.into_iter().map(Some)).collect();
    // A column that this month's files lack stays chosen, for the months that have it.
    if !groups.contains(&chosen) {
        groups.push(chosen.clone());
    }
    let name = words::page::common::dimension;
    let own = said::as_on_the_page(&name(&app().query.read_untracked().group));
    let options = Choices {
        labels: groups
            .iter()
            .map(|group| group.as_ref().map_or_else(|| own.clone(), name))
            .collect(),
        chosen: groups.iter().position(|group| *group == chosen),
    };
    let pick = move |at: usize| {
        if let Some(section) = choices.write().sections.iter_mut().find(|it| it.kind == kind) {
            section.group.clone_from(&groups[at]);
        }
    };
    let label = said::group_of(words::pack::section(kind));
    view! { <Select label=label hide_label=true choices=options on_pick=pick /> }.into_any()
}

fn save(choices: PackChoices) {
    let pack = Some(choices).filter(|it| *it != PackChoices::default());
    let inventory = app().inventory.get_untracked();
    if !inventory.files.is_empty() && pack != inventory.settings.pack {
        app().edit_settings(|settings| settings.pack = pack);
    }
}

async fn write(commentary: String, format: PackFormat) -> Result<String, ShareError> {
    let Locale { group_mark, decimal_mark, group_size, date_order } = Locale::current();
    let language = Language::current().code().to_owned();
    let reader = Reader { language, group_mark, decimal_mark, group_size, date_order };
    let request = PackRequest {
        query: app().query.get_untracked(),
        commentary,
        format,
        reader: Some(reader),
    };
    let (file_name, file) = waiting::exported(Request::Pack(request.into())).await?;
    Ok(download(&file_name, file))
}
