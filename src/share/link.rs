//! A link's fragment holds the view and the settings. Browsers don't send a fragment to the server.

use leptos::{html, prelude::*};
use milepost_model::{Settings, fragment};
use serde_json::Value;

use milepost_words as words;
use wasm_bindgen_futures::JsFuture;

use super::action::action;
use crate::{controls::paragraph, keep, state::app};

fn tree(settings: &Settings) -> Value {
    serde_json::to_value(settings).expect("settings are plain data")
}

fn address() -> String {
    let (mut settings, usual) =
        (tree(&app().inventory.read_untracked().settings), tree(&Settings::default()));
    if let Value::Object(fields) = &mut settings {
        // These are about the sender's own copies of the files, and hold their names.
        fields.remove("encodings");
        fields.retain(|name, value| usual.get(name) != Some(value));
    }
    let view = fragment::write(&app().query.read_untracked());
    let json = serde_json::to_string(&settings).expect("a tree is plain data");
    let pairs =
        form_urlencoded::Serializer::new(view).append_pair(fragment::SETTINGS, &json).finish();
    let page = window().location().href().unwrap_or_default();
    format!("{}#{pairs}", page.split('#').next().unwrap_or_default())
}

pub(super) fn dialog() -> Vec<AnyView> {
    let about = words::page::sharing::LINK_ABOUT;
    let holds = words::page::sharing::LINK_WARNING;
    let (address, field) = (address(), NodeRef::<html::Textarea>::new());
    let select = move || field.get_untracked().into_iter().for_each(|field| field.select());
    let shown = view! {
        <textarea readonly rows="3" aria-label=words::page::sharing::LINK_FIELD node_ref=field prop:value=address.clone() on:focus=move |_| select() />
    };
    let copy = action(words::page::sharing::COPY_LINK, move || {
        // Plain HTTP has no clipboard.
        let clipboard = window().navigator().clipboard();
        let copying = (!clipboard.is_undefined()).then(|| clipboard.write_text(&address));
        async move {
            if let Some(copying) = copying
                && JsFuture::from(copying).await.is_ok()
            {
                return Ok(words::page::sharing::COPIED.to_owned());
            }
            select();
            Ok(words::page::sharing::COPY_BY_HAND.to_owned())
        }
    });
    vec![paragraph("", about), shown.into_any(), paragraph("muted", holds), copy]
}

/// Puts in force the settings that an address carries, if it has any.
pub async fn apply_settings(address: &str) {
    let (app, pairs) = (app(), address.split_once('#').unwrap_or_default().1);
    let pairs = if fragment::has_settings(pairs) { pairs } else { "" };
    let Some((_, json)) =
        form_urlencoded::parse(pairs.as_bytes()).find(|(name, _)| name == fragment::SETTINGS)
    else {
        return;
    };
    app.until_idle().await;
    let Some(linked) = serde_json::from_str::<Settings>(&json).ok().filter(|it| it.check().is_ok())
    else {
        let cause = words::page::sharing::UNREADABLE_LINK_CAUSE;
        return app.notify(words::page::sharing::UNREADABLE_LINK, cause);
    };
    let own = app.inventory.read_untracked().settings.clone();
    let mut settings = Settings {
        mappings: own.mappings.clone(),
        date_order: linked.date_order.or(own.date_order),
        decimal_mark: linked.decimal_mark.or(own.decimal_mark),
        encoding: linked.encoding.clone().or(own.encoding.clone()),
        encodings: own.encodings.clone(),
        time_zone: linked.time_zone.clone().or(own.time_zone.clone()),
        ..linked
    };
    for mapping in linked.mappings.into_iter().filter(|mapping| !own.mappings.contains(mapping)) {
        settings.set_mapping(mapping);
    }
    if settings != own {
        keep::pause(keep::PauseReason::LinkHasOtherSettings);
        app.apply(settings);
        app.until_idle().await;
    }
    // The view is set last, since it may name milestones and attributes that need these settings.
    if let Some(view) = fragment::parse(pairs) {
        app.continue_query(false, |query| *query = view);
    }
}
