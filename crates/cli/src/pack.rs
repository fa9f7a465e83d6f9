//! The month's pack, which `milepost build` can write beside its tables.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use futures::executor::block_on;
use milepost_engine::Viewer;
use milepost_model::{
    Query,
    failure::RequestError,
    inventory::Inventory,
    pack::{PackFormat, PackRequest},
};
use milepost_words::tool::{self as words, help};

use crate::{install::Staged, workspaces};

#[derive(Args)]
pub struct PackFlags {
    #[arg(long, value_name = "FILE.html|FILE.xlsx", value_parser = parse_target, help = help::REPORT.as_str())]
    report: Vec<(PathBuf, PackFormat)>,
    #[arg(long, value_name = "FILE", requires = "report", help = help::COMMENTARY.as_str())]
    commentary: Option<PathBuf>,
}

fn parse_target(text: &str) -> Result<(PathBuf, PackFormat), String> {
    let path = PathBuf::from(text);
    let is_its = |format: &PackFormat| {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(format.extension()))
    };
    let format = PackFormat::ALL.into_iter().find(is_its);
    Ok((path, format.ok_or_else(|| words::NOT_A_REPORT.to_owned())?))
}

impl PackFlags {
    /// Touches none of the files named.
    pub fn stage(
        &self,
        viewer: Viewer,
        query: Query,
        inventory: &Inventory,
    ) -> Result<Vec<Staged>> {
        if self.report.is_empty() {
            return Ok(Vec::new());
        }
        let read =
            |path: &PathBuf| fs::read_to_string(path).with_context(|| words::cannot_open(path));
        let commentary = self.commentary.as_ref().map(read).transpose()?.unwrap_or_default();
        let commentary = commentary.trim_start_matches('\u{feff}').to_owned();
        let request = PackRequest { query, commentary, ..PackRequest::default() };
        let mut figures = block_on(viewer.pack(request, inventory.clone()))
            .map_err(|error| anyhow!(words::query_error(&error)))?;
        let stage = |(path, format): &(PathBuf, PackFormat)| {
            figures.request.format = *format;
            workspaces::stage(path, |output| {
                output.write_all(&milepost_pack::write(&figures)?).map_err(RequestError::other)
            })
        };
        self.report.iter().map(stage).collect()
    }
}
