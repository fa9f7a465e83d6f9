//! The one thing that a host gives the engine.

use futures::{StreamExt, channel::mpsc::UnboundedReceiver};
use milepost_ingest::{
    ReadError,
    task::{Depth, EncodingChoice, FormatKind, Member, Message, Probed, Task},
};

/// A host's pool of disposable readers.
pub trait Readers {
    type File: Clone;

    /// Queues a task for a reader that knows this format. The channel closes when the task ends;
    /// dropping it means that the result is no longer wanted.
    fn start(&self, file: &Self::File, kind: FormatKind, task: Task) -> UnboundedReceiver<Message>;

    /// How many tasks can run at once.
    fn width(&self) -> usize;

    /// The country code of the user's locale, which helps to guess a text's encoding.
    fn region(&self) -> Option<String> {
        None
    }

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

/// Where a reader finds a file's bytes.
#[derive(Debug, Clone)]
pub struct Handle<F> {
    pub file: F,
    /// Its place in that file, if that is a zip.
    pub member: Option<Member>,
}

impl<F> Handle<F> {
    /// `encoding` overrides the guess.
    pub async fn probe<R: Readers<File = F>>(
        &self,
        readers: &R,
        encoding: Option<&str>,
        depth: Depth,
    ) -> Result<Probed, ReadError> {
        let encoding =
            EncodingChoice { chosen: encoding.map(String::from), region: readers.region() };
        let probe_as = async |kind| {
            let task =
                Task::Probe { member: self.member.clone(), encoding: encoding.clone(), depth };
            match readers.start(&self.file, kind, task).next().await {
                Some(Message::Probed(probed)) => Ok(probed),
                Some(Message::Failed(error)) => Err(error),
                _ => Err(no_answer()),
            }
        };
        match probe_as(FormatKind::Text).await? {
            Probed::Needs(kind) => probe_as(kind).await,
            probed => Ok(probed),
        }
    }

    pub async fn bytes<R: Readers<File = F>>(&self, readers: &R) -> Result<Vec<u8>, ReadError> {
        let task = self.member.clone().map_or(Task::Fetch, Task::Unpack);
        match readers.start(&self.file, FormatKind::Text, task).next().await {
            Some(Message::Unpacked(bytes)) => Ok(bytes),
            Some(Message::Failed(error)) => Err(error),
            _ => Err(no_answer()),
        }
    }
}

pub fn no_answer() -> ReadError {
    ReadError::Crashed { detail: None }
}
