//! For work of several steps: waiting on the engine and on the screen.

use futures::{StreamExt, channel::mpsc};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use milepost_model::failure::RequestError;
use milepost_model::protocol::{Request, Response};
use web_sys::{Blob, File};

use super::{App, Progress};
use crate::browser::{BrowserError, worker};

const POLL_INTERVAL_MS: u32 = 15;

/// Why a file couldn't be packed or stored.
#[derive(Clone, PartialEq)]
pub enum SaveError {
    /// The engine refused, for this cause.
    Engine(RequestError),
    Browser(BrowserError),
}

impl SaveError {
    pub fn cause(&self) -> String {
        match self {
            SaveError::Engine(cause) => milepost_words::messages::request_error(cause),
            SaveError::Browser(error) => error.cause(),
        }
    }
}

impl From<BrowserError> for SaveError {
    fn from(error: BrowserError) -> SaveError {
        SaveError::Browser(error)
    }
}

/// The final response to a request, with its file if it has one. Never ends if the engine stops,
/// since recovery then takes over and the caller's work is void.
pub(super) async fn answer(
    request: Request,
    files: &[File],
    on_progress: impl Fn(String, f64) + 'static,
) -> (Response, Option<Blob>) {
    let (sender, mut answers) = mpsc::unbounded();
    worker::send(request, files, move |response, blob| match response {
        Response::Progress { label, done } => on_progress(label, done),
        response => _ = sender.unbounded_send((response, blob)),
    });
    match answers.next().await {
        Some(answer) => answer,
        None => std::future::pending().await,
    }
}

/// The file that a request packs, and the names of the columns that are masked in it.
pub async fn packed(request: Request, files: &[File]) -> Result<(Blob, Vec<String>), SaveError> {
    match answer(request, files, |_, _| ()).await {
        (Response::Packed { masked }, Some(blob)) => Ok((blob, masked)),
        (Response::Failed(cause), _) => Err(SaveError::Engine(cause)),
        _ => Err(BrowserError::Unknown.into()),
    }
}

/// The name of the file that a request writes, and the file.
pub async fn exported(request: Request) -> Result<(String, Blob), SaveError> {
    match answer(request, &[], |_, _| ()).await {
        (Response::Exported { file_name }, Some(blob)) => Ok((file_name, blob)),
        (Response::Failed(cause), _) => Err(SaveError::Engine(cause)),
        _ => Err(BrowserError::Unknown.into()),
    }
}

impl App {
    /// Waits until no change is under way and the screen has caught up.
    pub async fn until_idle(&self) {
        loop {
            TimeoutFuture::new(POLL_INTERVAL_MS).await;
            if !untrack(|| self.is_changing() || self.stale.get()) {
                return;
            }
        }
    }

    /// Shows the page as loading while a file is being fetched.
    pub async fn while_fetching<T>(&self, label: &str, arrival: impl Future<Output = T>) -> T {
        *self.pending_changes.write() += 1;
        self.progress.set(Some(Progress { label: label.into(), ..Progress::default() }));
        let arrived = arrival.await;
        self.progress.set(None);
        self.pending_changes
            .update(|pending_changes| *pending_changes = pending_changes.saturating_sub(1));
        arrived
    }
}
