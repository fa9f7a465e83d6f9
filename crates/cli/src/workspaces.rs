//! The workspace files that `milepost build` can write beside its tables.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use milepost_engine::Session;
use milepost_model::{Query, failure::RequestError, query::Dimension};
use milepost_words::{
    messages, terms,
    tool::{self as words, help},
};

use crate::{install::Staged, readers::Location};

#[derive(Args)]
pub struct Workspaces {
    #[arg(long, value_name = "FILE", help = help::WORKSPACE.as_str())]
    workspace: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = help::PUBLISH.as_str())]
    publish: Option<PathBuf>,
    #[arg(long, value_name = "NAME", requires = "publish", help = help::INCLUDE.as_str())]
    include: Vec<String>,
}

impl Workspaces {
    /// Touches none of the files named. Also gives notes for the user.
    pub fn stage(
        &self,
        session: &Session<Location>,
        view: &Query,
    ) -> Result<(Vec<Staged>, Vec<String>)> {
        let (mut staged, mut masked) = (Vec::new(), Vec::new());
        if let Some(path) = &self.workspace {
            staged.push(stage(path, |output| session.save(view, output))?);
        }
        if let Some(path) = &self.publish {
            let chosen = self.chosen(&session.inventory().dimensions)?;
            let publish = |output: &mut dyn Write| {
                session.publish(view, &chosen, output).map(|names| masked = names)
            };
            staged.push(stage(path, publish)?);
        }
        let note = (!masked.is_empty()).then(|| words::masked(&masked));
        Ok((staged, note.into_iter().collect()))
    }

    fn chosen(&self, dimensions: &[Dimension]) -> Result<Vec<Dimension>> {
        let find = |name: &String| {
            let exact = dimensions.iter().find(|it| **it == Dimension::Attribute(name.clone()));
            let loose =
                dimensions.iter().find(|it| terms::dimension(it).eq_ignore_ascii_case(name));
            exact.or(loose).cloned().with_context(|| {
                let known: Vec<_> = dimensions.iter().map(terms::dimension).collect();
                words::unknown_include(name, &known)
            })
        };
        self.include.iter().map(find).collect()
    }
}

/// One file, written in full beside where it is to go.
pub fn stage(
    target: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), RequestError>,
) -> Result<Staged> {
    let staged = || {
        let name =
            Path::new(target.file_name().filter(|_| !target.is_dir()).context(words::IS_A_FOLDER)?);
        let staged = Staged::new(target.parent().unwrap_or(Path::new("")), vec![name.into()])?;
        let mut file = File::create(staged.path(name))?;
        write(&mut file).map_err(|error| anyhow!(messages::request_error(&error)))?;
        file.sync_all()?;
        anyhow::Ok(staged)
    };
    staged().with_context(|| words::cannot_write(target))
}
