//! A zip of this site with its data.

use leptos::prelude::*;
use milepost_model::{
    inventory::Inventory, keeping::PUBLISHED_WORKSPACE, protocol::Request, query::Dimension,
};
use milepost_words::{self as words, page::format};
use serde::Deserialize;
use web_sys::File;

use super::{
    action::{action, download},
    error::ShareError,
};
use crate::{
    browser::site,
    controls::{checkbox, div, live, paragraph, span},
    state::{app, waiting},
};

const MANIFEST: &str = "site.json";
const PAGE: &str = "index.html";
const NO_WORKSPACE: &str = r#"<meta name="milepost-workspace" content="">"#;

/// What `tools/finish-site.js` writes to `site.json`.
#[derive(Deserialize)]
struct Manifest {
    version: String,
    files: Vec<ListedFile>,
}

#[derive(Deserialize)]
struct ListedFile {
    path: String,
    bytes: u64,
}

fn part(name: &str, content: AnyView) -> [AnyView; 2] {
    [span("export-name", name), content]
}

pub fn dialog() -> Vec<AnyView> {
    let (inventory, view) = (app().inventory.get_untracked(), app().view_of_figures());
    // One choice stands for all the dimensions of statuses. Paths of dates alone hold no words.
    let is_offered = |it: &&Dimension| !it.is_hindsight() || **it == Dimension::CurrentStatus;
    let is_used = |it: &Dimension| match it {
        Dimension::CurrentStatus => view.shows_statuses(),
        _ => view.uses(it) || inventory.label_dimensions.contains(it),
    };
    let (used, optional): (Vec<_>, Vec<_>) =
        inventory.dimensions.iter().filter(is_offered).cloned().partition(is_used);
    let chosen = RwSignal::new(Vec::<Dimension>::new());
    let choice = |dimension: &Dimension| {
        let (shown, toggled) = (dimension.clone(), dimension.clone());
        let toggle = move |on: bool| {
            chosen.write().retain(|other| *other != toggled);
            chosen.write().extend(on.then(|| toggled.clone()));
        };
        checkbox(&label(dimension), move || chosen.read().contains(&shown), toggle)
    };
    let mut parts = Vec::from(part(words::page::sharing::INCLUDED, holdings(&inventory, &used)));
    let (set_aside, shows_statuses) = (inventory.rows_set_aside, view.shows_statuses());
    let omissions = live(move || {
        let has_statuses = shows_statuses || chosen.read().contains(&Dimension::CurrentStatus);
        paragraph("", &words::page::sharing::omissions(set_aside, has_statuses))
    });
    parts.extend(part(words::page::sharing::LEFT_OUT, omissions));
    if !optional.is_empty() {
        let masks = words::page::sharing::OPTIONAL_NOTE;
        let choices = div("row share-choices", optional.iter().map(choice).collect());
        parts.extend(part(
            words::page::sharing::OPTIONAL,
            div("", vec![choices, paragraph("muted", masks)]),
        ));
    }
    let about = words::page::sharing::publish_about(words::page::common::tab(view.tab));
    let publish =
        action(words::page::sharing::DOWNLOAD_SITE, move || publish(chosen.get_untracked()));
    vec![paragraph("", &about), div("share-parts", parts), publish]
}

fn label(dimension: &Dimension) -> String {
    match dimension {
        Dimension::CurrentStatus => words::page::sharing::STATUSES.to_owned(),
        _ => words::page::common::dimension(dimension),
    }
}

fn holdings(inventory: &Inventory, used: &[Dimension]) -> AnyView {
    let labels: Vec<_> = used.iter().map(label).collect();
    let items = [
        words::page::sharing::includes_site(PAGE),
        words::page::sharing::includes_lines(inventory.lines, &labels),
        words::page::sharing::INCLUDES_SETTINGS.to_owned(),
    ];
    div("share-list", items.iter().map(|item| paragraph("", item)).collect())
}

async fn publish(chosen: Vec<Dimension>) -> Result<String, ShareError> {
    let request = Request::Publish { view: app().view_of_figures(), chosen };
    let (zip, masked) = waiting::packed(request, &site_files().await?).await?;
    let downloaded = download("milepost-site.zip", zip);
    let masked = (!masked.is_empty()).then(|| words::page::sharing::masked(&masked));
    Ok(format::sentences([downloaded].into_iter().chain(masked)))
}

/// Every file of one version of the site, with a page that names the workspace.
async fn site_files() -> Result<Vec<File>, ShareError> {
    let text = site::fetch_text(MANIFEST).await?;
    let Manifest { version, files: listed } =
        serde_json::from_str(&text).map_err(|_| ShareError::NoManifest)?;
    let page = site::fetch_text(PAGE).await?;

    if version != site::meta("milepost-version") || !page.contains(&version) {
        return Err(ShareError::SiteUpdated);
    }
    let named = NO_WORKSPACE.replace(r#""""#, &format!(r#""{PUBLISHED_WORKSPACE}""#));
    let page = page.replace(NO_WORKSPACE, &named);
    let mut files = vec![site::file(PAGE, page.as_str()), site::file(MANIFEST, text.as_str())];
    for ListedFile { path, bytes } in listed.into_iter().filter(|file| file.path != PAGE) {
        let file = site::fetch(&path).await?;
        if file.size() as u64 != bytes {
            return Err(ShareError::WrongFile { path });
        }
        files.push(file);
    }
    Ok(files)
}
