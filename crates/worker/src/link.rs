//! The engine's end of one reader.

use futures::{
    StreamExt,
    channel::mpsc::{UnboundedReceiver, unbounded},
    future::{Either, select},
};
use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::future::TimeoutFuture;
use js_sys::Array;
use milepost_model::{failure::RequestError, reading::ReadError};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker, WorkerOptions};

use crate::{
    scope::{self, READER_NAME},
    wire::{self, Order, Reply},
};

/// A worker whose wasm can't be fetched raises no error, so only a timeout detects it.
const START_TIMEOUT_MS: u32 = 120_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Binary {
    Core,
    Text,
    Arrow,
    Columnar,
    Workbook,
}

pub enum LinkError {
    NotStarted,
    /// With what the worker or the browser said, if anything.
    Stopped(Option<String>),
}

fn thrown(error: JsValue) -> LinkError {
    LinkError::Stopped(Some(scope::describe(&error)))
}

impl From<LinkError> for ReadError {
    fn from(error: LinkError) -> ReadError {
        match error {
            LinkError::NotStarted => ReadError::NoWorker,
            LinkError::Stopped(detail) => ReadError::Crashed { detail },
        }
    }
}

impl From<LinkError> for RequestError {
    fn from(error: LinkError) -> RequestError {
        match error {
            LinkError::NotStarted => RequestError::NoWorker,
            LinkError::Stopped(detail) => RequestError::WriterStopped { detail },
        }
    }
}

/// Dropping it ends the worker.
pub struct Link {
    worker: Worker,
    events: UnboundedReceiver<Result<JsValue, LinkError>>,
    is_ready: bool,
    _listeners: [EventListener; 2],
}

impl Link {
    pub fn start(binary: Binary) -> Result<Link, LinkError> {
        let options = WorkerOptions::new();
        options.set_name(READER_NAME);
        let script = format!("./{binary:?}-worker_loader.js").to_lowercase();
        let worker = Worker::new_with_options(&script, &options).map_err(thrown)?;
        let (messages, events) = unbounded();
        let errors = messages.clone();
        let on_message = EventListener::new(&worker, "message", move |event| {
            _ = messages.unbounded_send(Ok(event.unchecked_ref::<MessageEvent>().data()));
        });
        let on_error = on_error(&worker, move |event| {
            let cause = match scope::field(event, "message").as_string() {
                Some(message) => LinkError::Stopped(Some(message.replace("Uncaught Error: ", ""))),
                None => LinkError::NotStarted,
            };
            _ = errors.unbounded_send(Err(cause));
        });
        Ok(Link { worker, events, is_ready: false, _listeners: [on_message, on_error] })
    }

    pub async fn send(&mut self, order: &Order, file: &JsValue) -> Result<(), LinkError> {
        if !self.is_ready {
            match select(Box::pin(self.receive()), TimeoutFuture::new(START_TIMEOUT_MS)).await {
                Either::Left((ready, _)) => ready?,
                Either::Right(_) => return Err(LinkError::NotStarted),
            };
            self.is_ready = true;
        }
        let (message, transfer) = wire::pack(order, ("file", file));
        self.worker.post_message_with_transfer(&message, &transfer).map_err(thrown)
    }

    pub async fn receive(&mut self) -> Result<Reply, LinkError> {
        let message = self.events.next().await.ok_or(LinkError::Stopped(None))??;
        let reply = wire::unpack(&message);
        if let Some(buffer) = wire::worth_returning(&message) {
            let _ = self.worker.post_message_with_transfer(&buffer, &Array::of1(&buffer));
        }
        Ok(reply)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // A second error may already be on its way, and still must not reach the page.
        on_error(&self.worker, |_| ()).forget();
        self.worker.terminate();
    }
}

/// Handles a reader's errors, which would otherwise go on to the page as failures of the engine.
fn on_error(worker: &Worker, handle: impl Fn(&Event) + 'static) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(worker, "error", options, move |event| {
        event.prevent_default();
        handle(event);
    })
}
