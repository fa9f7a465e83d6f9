//! A link's fragment holds the view and the settings. Browsers don't send a fragment to the server.

use leptos::{html, prelude::*};
use milepost_model::link;
use milepost_words as words;
use wasm_bindgen_futures::JsFuture;

use super::action::action;
use crate::{controls::paragraph, state::app};

fn address() -> String {
    let fragment = link::write(&app().query.read_untracked(), Some(&app().link_to_here()));
    let page = window().location().href().unwrap_or_default();
    format!("{}#{fragment}", page.split('#').next().unwrap_or_default())
}

pub(super) fn dialog() -> Vec<AnyView> {
    let about = words::page::sharing::LINK_ABOUT;
    let holds = words::page::sharing::LINK_WARNING;
    let (address, field) = (address(), NodeRef::<html::Textarea>::new());
    let select = move || field.get_untracked().into_iter().for_each(|field| field.select());
    let shown = view! {
        <textarea readonly rows="3" aria-label=words::page::sharing::LINK_FIELD.as_str() node_ref=field prop:value=address.clone() on:focus=move |_| select() />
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
