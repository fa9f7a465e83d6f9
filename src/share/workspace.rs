//! The workspace as a file.

use leptos::prelude::*;
use milepost_model::protocol::Request;

use super::action::{action, download};
use crate::{
    controls::paragraph,
    state::{app, waiting},
};

const WORKSPACE_FILE: &str = "orders.milepost";

pub fn dialog() -> Vec<AnyView> {
    let about = "One file with every row that is loaded, the settings and this view. Drop it on \
        Milepost, alone or with new extracts, or give it to the command line.";
    let save = async || {
        let (blob, _) = waiting::packed(Request::Save(app().query.get_untracked()), &[]).await?;
        Ok(download(WORKSPACE_FILE, blob))
    };
    let warning = "It holds customers and rows set aside too, so treat it as you do the extracts.";
    let save = action("Save workspace", move || Box::pin(save()));
    vec![paragraph("", about), paragraph("muted", warning), save]
}
