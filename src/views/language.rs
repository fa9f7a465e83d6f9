//! The page's language: the browser's, until the user chooses one.

use leptos::prelude::*;
use milepost_words::{Language, page};
use web_sys::Storage;

use crate::{
    browser::{locale, site},
    controls::{Choices, Select, div, focus_soon},
};

/// A browser may forbid storage. A choice then lasts until the page is closed.
fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

fn key() -> String {
    site::storage_name("language")
}

/// Must come before any text is made.
pub fn adopt() {
    let stored = storage().and_then(|storage| storage.get_item(&key()).ok().flatten());
    let chosen = stored.and_then(|code| Language::of_locale(&code));
    put_in_force(chosen.unwrap_or_else(locale::language));
    locale::region().make_current();
}

fn put_in_force(language: Language) {
    language.make_current();
    // Screen readers pick their voice by this, and browsers their font.
    if let Some(root) = document().document_element() {
        drop(root.set_attribute("lang", page::LANGUAGE));
    }
}

/// `drawn_in` is the language that the page is drawn in.
pub fn menu(drawn_in: RwSignal<Language>) -> AnyView {
    let choices = Choices {
        labels: Language::all().map(|it| page::LANGUAGE_NAME.in_language(it).to_owned()).collect(),
        chosen: Some(Language::current().index()),
    };
    let on_pick = Callback::new(move |index| {
        let Some(language) = Language::all().nth(index) else { return };
        drop(storage().map(|storage| storage.set_item(&key(), language.code())));
        put_in_force(language);
        drawn_in.set(language);
        focus_soon(".language select".to_owned());
    });
    let label = page::layout::LANGUAGE;
    let select = view! { <Select label=label hide_label=true choices=choices on_pick=on_pick /> };
    div("language", vec![select.into_any()])
}
