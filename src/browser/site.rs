//! The site that this page came from.

use js_sys::Array;
use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, RequestCache, RequestInit, RequestMode, Response};

/// The content of one of the page's `<meta>` tags, or nothing.
pub fn meta(name: &str) -> String {
    let tag = document().query_selector(&format!("meta[name={name}]")).ok().flatten();
    tag.and_then(|tag| tag.get_attribute("content")).unwrap_or_default()
}

/// The path of the site's own workspace, if it has one.
pub fn published_workspace() -> Option<String> {
    Some(meta("milepost-workspace")).filter(|path| !path.is_empty())
}

/// The address's fragment, without its `#`.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// Copies of the site under other paths of one origin share its storage.
pub fn storage_name(what: &str) -> String {
    let path = window().location().pathname().unwrap_or_default();
    format!("milepost:{}/:{what}", path.rsplit_once('/').map_or("", |split| split.0))
}

/// Asks the server every time, and follows no redirect to another origin.
pub async fn fetch(path: &str) -> Result<File, JsValue> {
    let options = RequestInit::new();
    options.set_mode(RequestMode::SameOrigin);
    options.set_cache(RequestCache::NoCache);
    let response = JsFuture::from(window().fetch_with_str_and_init(path, &options)).await?;
    let response: Response = response.unchecked_into();
    if !response.ok() {
        return Err(format!("the server answered {} for {path}", response.status()).into());
    }
    file(&JsFuture::from(response.blob()?).await?, path)
}

pub async fn fetch_text(path: &str) -> Result<String, JsValue> {
    let content: Blob = fetch(path).await?.into();
    Ok(JsFuture::from(content.text()).await?.as_string().unwrap_or_default())
}

/// `content` is a blob or a string.
pub fn file(content: &JsValue, name: &str) -> Result<File, JsValue> {
    File::new_with_blob_sequence(&Array::of1(content), name)
}
