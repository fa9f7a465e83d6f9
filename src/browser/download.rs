//! Hands a file to the user.

use gloo_file::ObjectUrl;
use gloo_timers::callback::Timeout;
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Blob, HtmlAnchorElement};

use super::BrowserError;

/// Long enough for the browser to have begun reading the file.
const URL_LIFETIME_MS: u32 = 60_000;

pub fn blob_of(bytes: &[u8], media_type: &str) -> Blob {
    gloo_file::Blob::new_with_options(bytes, Some(media_type)).into()
}

pub fn save(file_name: &str, blob: Blob) -> Result<(), BrowserError> {
    let url = ObjectUrl::from(blob);
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(file_name);
    link.click();
    Timeout::new(URL_LIFETIME_MS, move || drop(url)).forget();
    Ok(())
}
