//! The workspace files that `milepost build` can write beside its tables.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use milepost_engine::{Session, workspace::Output};
use milepost_model::{Query, query::Dimension, words};
use tempfile::TempDir;

use crate::readers::Location;

#[derive(Args)]
pub struct Workspaces {
    /// Also write a workspace: all the data, the settings and the view
    #[arg(long, value_name = "FILE")]
    workspace: Option<PathBuf>,
    /// Also write the workspace of a published site, such as site/workspace.milepost. It has no
    /// rows set aside, and no customers or attributes that the view doesn't use
    #[arg(long, value_name = "FILE")]
    publish: Option<PathBuf>,
    /// Publish this too: `customer`, or an attribute's name. May be repeated
    #[arg(long, value_name = "NAME", requires = "publish")]
    include: Vec<String>,
}

/// A file that is complete, on the same disk as the one that it will replace.
pub struct Staged {
    scratch: TempDir,
    target: PathBuf,
}

const STAGED: &str = "workspace";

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
            let publish =
                |output: Output| session.publish(view, &chosen, output).map(|names| masked = names);
            staged.push(stage(path, publish)?);
        }
        let note = (!masked.is_empty()).then(|| {
            format!("Published as numbers, since figures depend on it: {}.", words::list(&masked))
        });
        Ok((staged, note.into_iter().collect()))
    }

    fn chosen(&self, dimensions: &[Dimension]) -> Result<Vec<Dimension>> {
        let find = |name: &String| {
            let exact = dimensions.iter().find(|it| **it == Dimension::Attribute(name.clone()));
            let loose = dimensions.iter().find(|it| it.label().eq_ignore_ascii_case(name));
            exact.or(loose).cloned().with_context(|| {
                let known: Vec<_> = dimensions.iter().map(Dimension::label).collect();
                format!("--include {name}: these files have only {}", words::list(&known))
            })
        };
        self.include.iter().map(find).collect()
    }
}

fn stage(target: &Path, write: impl FnOnce(Output) -> Result<(), String>) -> Result<Staged> {
    let staged = || {
        ensure!(!target.is_dir(), "it is a folder");
        let scratch = crate::tables::scratch_near(target.parent().unwrap_or(target))?;
        let mut file = File::create(scratch.path().join(STAGED))?;
        write(&mut |bytes| file.write_all(bytes).map_err(|error| error.to_string()))
            .map_err(|cause| anyhow!(cause))?;
        file.sync_all()?;
        Ok(Staged { scratch, target: target.to_owned() })
    };
    staged().with_context(|| format!("{} can't be written", target.display()))
}

impl Staged {
    /// A web server sends either the old file or the new one, never a part.
    pub fn replace(self) -> Result<()> {
        let replace = || {
            std::fs::create_dir_all(self.target.parent().unwrap_or(Path::new("")))?;
            std::fs::rename(self.scratch.path().join(STAGED), &self.target)
        };
        replace().with_context(|| format!("{} can't be written", self.target.display()))
    }
}
