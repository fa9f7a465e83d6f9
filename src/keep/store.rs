//! The kept workspace and its view. Each write has a revision, which the next must name, so that no
//! tab replaces a state that it hasn't seen.

use js_sys::{Date, Math};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use crate::browser::{
    BrowserError,
    database::{self, Writes},
    site,
};

const REVISION: u32 = 0;
const WORKSPACE: u32 = 1;
const VIEW: u32 = 2;

pub type Revision = f64;

pub struct Kept {
    pub revision: Revision,
    pub workspace: Blob,
    /// As a URL fragment.
    pub view: String,
}

pub enum Outcome {
    Written(Revision),
    /// Another tab has written since.
    Conflict,
    Erased,
}

fn name() -> String {
    site::storage_name("workspace")
}

/// Undefined where the store is empty.
fn value(values: &[JsValue], index: u32) -> JsValue {
    values.get(index as usize).cloned().unwrap_or_default()
}

pub async fn read() -> Result<Option<Kept>, BrowserError> {
    let values = database::exchange(&name(), false, |_| Vec::new()).await?;
    Ok(value(&values, REVISION).as_f64().map(|revision| Kept {
        revision,
        workspace: value(&values, WORKSPACE).unchecked_into(),
        view: value(&values, VIEW).as_string().unwrap_or_default(),
    }))
}

/// Replaces the revision `expected`, which is `None` for an empty store. Without a workspace only
/// the view is replaced, and the revision stands.
pub async fn write(
    expected: Option<Revision>,
    workspace: Option<Blob>,
    view: String,
) -> Result<Outcome, BrowserError> {
    let revision = expected.filter(|_| workspace.is_none()).unwrap_or(Date::now() + Math::random());
    let decide = move |values: &[JsValue]| {
        let mut writes: Writes = vec![(REVISION, revision.into()), (VIEW, view.into())];
        writes.extend(workspace.map(|blob| (WORKSPACE, blob.into())));
        if value(values, REVISION).as_f64() == expected { writes } else { Vec::new() }
    };
    let before = database::exchange(&name(), expected.is_none(), decide).await?;
    Ok(match value(&before, REVISION).as_f64() {
        found if found == expected => Outcome::Written(revision),
        Some(_) => Outcome::Conflict,
        None => Outcome::Erased,
    })
}

pub async fn erase() -> Result<(), BrowserError> {
    database::erase(&name()).await
}
