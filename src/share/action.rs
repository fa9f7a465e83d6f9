//! The main button of a sharing dialog.

use futures::{FutureExt, future::LocalBoxFuture};
use leptos::{prelude::*, task::spawn_local};
use milepost_words as words;

use super::error::ShareError;
use crate::{
    controls::{button, div, live, span},
    state::app,
};

type Job = LocalBoxFuture<'static, Result<String, ShareError>>;

enum JobState {
    NotStarted,
    Running,
    /// With a sentence that says what was done.
    Done(String),
    Failed(ShareError),
}

/// A button that starts a job, with the job's state beside it.
pub fn action<F>(label: &'static str, start: impl Fn() -> F + 'static) -> AnyView
where
    F: Future<Output = Result<String, ShareError>> + 'static,
{
    job_button(label, Box::new(move || start().boxed_local()))
}

fn job_button(label: &'static str, start: Box<dyn Fn() -> Job>) -> AnyView {
    let state = RwSignal::new(JobState::NotStarted);
    let run = move || {
        if matches!(*state.read_untracked(), JobState::Running) {
            return;
        }
        state.set(JobState::Running);
        let job = start();
        spawn_local(async move {
            state.try_set(job.await.map_or_else(JobState::Failed, JobState::Done));
        });
    };
    let message = live(move || match &*state.read() {
        JobState::NotStarted => span("muted", ""),
        JobState::Running => span("muted", words::page::sharing::WORKING),
        JobState::Done(message) => span("muted", message),
        JobState::Failed(error) => span("bad", &words::page::sharing::failed(&error.cause())),
    });
    let status = view! { <div role="status">{message}</div> }.into_any();
    div("share-action", vec![status, button("button primary", label, run)])
}

/// Downloads a file, and returns the sentence that says so.
pub fn download(file_name: &str, blob: web_sys::Blob) -> String {
    let bytes = blob.size() as u64;
    app().save(file_name, Ok(blob));
    words::page::sharing::downloaded(file_name, bytes)
}
