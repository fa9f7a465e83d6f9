//! A zip of this site with its data.

use leptos::prelude::*;
use milepost_model::{
    inventory::Inventory, keeping::PUBLISHED_WORKSPACE, protocol::Request, query::Dimension, words,
};
use serde_json::Value;
use wasm_bindgen::JsValue;
use web_sys::File;

use super::action::{action, download};
use crate::{
    browser::site,
    controls::{checkbox, div, paragraph, span},
    format,
    state::{app, waiting},
};

const MANIFEST: &str = "site.json";
const PAGE: &str = "index.html";
const NO_WORKSPACE: &str = r#"<meta name="milepost-workspace" content="">"#;

fn part(name: &str, content: AnyView) -> [AnyView; 2] {
    [span("export-name", name), content]
}

pub fn dialog() -> Vec<AnyView> {
    let (inventory, view) = (app().inventory.get_untracked(), app().query.get_untracked());
    let (used, optional): (Vec<_>, Vec<_>) = (inventory.dimensions.iter().cloned())
        .partition(|it| view.uses(it) || inventory.label_dimensions.contains(it));
    let chosen = RwSignal::new(Vec::<Dimension>::new());
    let choice = |dimension: &Dimension| {
        let (shown, toggled) = (dimension.clone(), dimension.clone());
        let toggle = move |on: bool| {
            chosen.write().retain(|other| *other != toggled);
            chosen.write().extend(on.then(|| toggled.clone()));
        };
        checkbox(&format::title(dimension.label()), move || chosen.read().contains(&shown), toggle)
    };
    let mut parts = Vec::from(part("In the zip", holdings(&inventory, &used)));
    parts.extend(part("Left out", paragraph("", &omissions(&inventory))));
    if !optional.is_empty() {
        let masks = "One that a figure depends on, such as the customer behind a region, is \
            replaced by numbers instead.";
        let choices = div("row share-choices", optional.iter().map(choice).collect());
        parts.extend(part(
            "Left out unless ticked",
            div("", vec![choices, paragraph("muted", masks)]),
        ));
    }
    let about = "Unzip it on any static web server, and it opens on this view. Anyone who can open \
        it can download its order lines.";
    let publish = action("Download site", move || Box::pin(publish(chosen.get_untracked())));
    vec![paragraph("", about), div("share-parts", parts), publish]
}

fn holdings(inventory: &Inventory, used: &[Dimension]) -> AnyView {
    let labels: Vec<_> = used.iter().map(|it| format::title(it.label())).collect();
    let names: Vec<_> = inventory.files.iter().take(5).map(|file| file.name.as_str()).collect();
    let more = if inventory.files.len() > names.len() { " among others" } else { "" };
    let items = [
        format!("Milepost itself: {PAGE} and its files."),
        format!(
            "{PUBLISHED_WORKSPACE}: all {}, whatever the filters and the as-of date, with their \
             order numbers, dates, statuses, quantities and amounts. Also {}.",
            words::counted(inventory.lines, "line"),
            words::list(&labels)
        ),
        format!(
            "The settings, this view, and the names and headings of {}{more}.",
            words::list(&names)
        ),
    ];
    div("share-list", items.iter().map(|item| paragraph("", item)).collect())
}

fn omissions(inventory: &Inventory) -> String {
    let rows = match inventory.rows_set_aside {
        0 => "Rows".to_owned(),
        rows => format!("The {}", words::counted(rows, "row")),
    };
    format!("{rows} set aside, unreadable cells, ignored columns and the files' previews.")
}

async fn publish(chosen: Vec<Dimension>) -> Result<String, JsValue> {
    let request = Request::Publish { view: app().query.get_untracked(), chosen };
    let (zip, masked) = waiting::packed(request, &site_files().await?).await?;
    let mut said = download("milepost-site.zip", zip);
    if !masked.is_empty() {
        said += &format!(" Replaced by numbers: {}.", words::list(&masked));
    }
    Ok(said)
}

/// Every file of one version of the site, with a page that names the workspace.
async fn site_files() -> Result<Vec<File>, JsValue> {
    let text = site::fetch_text(MANIFEST).await?;
    let manifest: Value = serde_json::from_str(&text).map_err(|_| "this build has no site.json")?;
    let page = site::fetch_text(PAGE).await?;
    let version = manifest["version"].as_str().unwrap_or("none");
    if version != site::meta("milepost-version") || !page.contains(version) {
        return Err("the site has been updated; save the workspace and reload the page".into());
    }
    let named = NO_WORKSPACE.replace(r#""""#, &format!(r#""{PUBLISHED_WORKSPACE}""#));
    let page = page.replace(NO_WORKSPACE, &named);
    let mut files = vec![site::file(&page.into(), PAGE)?, site::file(&text.into(), MANIFEST)?];
    for listed in manifest["files"].as_array().into_iter().flatten() {
        let Some(path) = listed["path"].as_str().filter(|path| *path != PAGE) else { continue };
        let file = site::fetch(path).await?;
        if listed["bytes"].as_f64() != Some(file.size()) {
            return Err(format!("the server sent something else for {path}").into());
        }
        files.push(file);
    }
    Ok(files)
}
