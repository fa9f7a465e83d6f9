//! Drives a host's readers through probe → plan → slices. Nothing here touches what is loaded.

mod entry;
pub mod paths;
pub mod restored;
mod slices;

use futures::{StreamExt, channel::mpsc::UnboundedReceiver};
use milepost_ingest::{
    ReadError,
    task::{FormatKind, Found, Member, Message, Probed, Task},
};
use milepost_model::inventory::Failure;

pub use self::{entry::Entry, paths::is_clutter, slices::Meter};
use crate::workspace::{Located, MANIFEST};

/// A host's pool of disposable readers.
pub trait Readers {
    type File: Clone;

    /// Queues a task for a reader that knows this format. The channel closes when the task ends;
    /// dropping it means that the result is no longer wanted.
    fn start(&self, file: &Self::File, kind: FormatKind, task: Task) -> UnboundedReceiver<Message>;

    /// How many tasks can run at once.
    fn width(&self) -> usize;

    /// Says that a load has no more tasks, before its lines are built.
    fn dismiss(&self) {}
}

#[derive(Debug, Clone)]
pub struct Input<F> {
    /// With `/` between folders.
    pub path: String,
    pub bytes: u64,
    pub file: F,
}

pub enum Content<F> {
    Table(Box<Entry<F>>),
    Workspace(Located<F>),
}

/// Finds the tables in a file: one, or those of a zip. `batch` tells one load from another.
pub async fn probe<R: Readers>(
    readers: &R,
    input: Input<R::File>,
    batch: u32,
) -> Vec<Result<Content<R::File>, Failure>> {
    let mut entries = Vec::new();
    let mut waiting = vec![(input.path.clone(), None)];
    let mut share = 1;
    while let Some((path, member)) = waiting.pop() {
        match probe_member(readers, &input.file, &member).await {
            Ok(Probed::Table(mut found)) => {
                let companions = std::mem::take(&mut found.layout.companions);
                let bytes = input.bytes / share / (companions.len() as u64 + 1);
                let others = companions
                    .into_iter()
                    .map(|(name, layout)| (format!("{path} ({name})"), Found { layout, ..*found }));
                for (path, found) in [(path.clone(), (*found).clone())].into_iter().chain(others) {
                    let input = Input { path, bytes, file: input.file.clone() };
                    entries.push(Ok(Content::Table(Box::new(Entry::new(
                        input,
                        member.clone(),
                        found,
                        batch,
                    )))));
                }
            }
            Ok(Probed::Archive(members)) if members.iter().any(|it| it.path == MANIFEST) => {
                return vec![Ok(Content::Workspace((input, members)))];
            }
            Ok(Probed::Archive(members)) => {
                let wanted = members
                    .into_iter()
                    .rev()
                    .map(|member| (format!("{path}/{}", member.path), Some(member)));
                waiting.extend(wanted.filter(|(path, _)| !is_clutter(path)));
                share = waiting.len().max(1) as u64;
                if waiting.is_empty() {
                    entries.push(Err(failure(&path, &ReadError::Empty)));
                }
            }
            Ok(Probed::Needs(kind)) => {
                entries.push(Err(failure(&path, &ReadError::Unsupported(format!("{kind:?}")))));
            }
            // Warehouses write a part file for each worker, whether or not it had rows.
            Err(ReadError::Empty) if paths::is_part(&path) => {}
            Err(error) => entries.push(Err(failure(&path, &error))),
        }
    }
    entries
}

async fn probe_member<R: Readers>(
    readers: &R,
    file: &R::File,
    member: &Option<Member>,
) -> Result<Probed, ReadError> {
    let probe_as = async |kind| match readers
        .start(file, kind, Task::Probe { member: member.clone() })
        .next()
        .await
    {
        Some(Message::Probed(probed)) => Ok(probed),
        Some(Message::Failed(error)) => Err(error),
        _ => Err(no_answer()),
    };
    match probe_as(FormatKind::Text).await? {
        Probed::Needs(kind) => probe_as(kind).await,
        probed => Ok(probed),
    }
}

pub fn no_answer() -> ReadError {
    ReadError::Crashed("no answer".into())
}

pub fn failure(path: &str, error: &ReadError) -> Failure {
    Failure { name: paths::base_name(path).to_owned(), cause: error.to_string() }
}
