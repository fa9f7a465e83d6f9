//! The engine's end of one reader.

use futures::{
    StreamExt,
    channel::mpsc::{UnboundedReceiver, unbounded},
    future::{Either, select},
};
use gloo_timers::future::TimeoutFuture;
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent, Worker, WorkerOptions};

use crate::{
    scope::{self, READER_NAME},
    wire::{self, Order, Reply},
};

/// A worker whose wasm can't be fetched says nothing at all.
const START_TIMEOUT_MS: u32 = 120_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Binary {
    Core,
    Text,
    Columnar,
    Workbook,
}

/// Dropping it ends the worker.
pub struct Link {
    worker: Worker,
    events: UnboundedReceiver<Result<JsValue, String>>,
    is_ready: bool,
    _on_message: Closure<dyn FnMut(MessageEvent)>,
    _on_error: Closure<dyn FnMut(ErrorEvent)>,
}

impl Link {
    pub fn start(binary: Binary) -> Result<Link, String> {
        let options = WorkerOptions::new();
        options.set_name(READER_NAME);
        let script = format!("./{binary:?}-worker_loader.js").to_lowercase();
        let worker =
            Worker::new_with_options(&script, &options).map_err(|error| scope::describe(&error))?;
        let (messages, events) = unbounded();
        let errors = messages.clone();
        let on_message =
            Closure::new(move |event: MessageEvent| _ = messages.unbounded_send(Ok(event.data())));
        let on_error = Closure::new(move |event: ErrorEvent| {
            // Otherwise it would go on to the page, as a failure of the engine.
            event.prevent_default();
            let words = scope::field(&event, "message").as_string();
            let _ = errors
                .unbounded_send(Err(words.map_or("it couldn't be fetched".into(), |words| {
                    words.replace("Uncaught Error: ", "")
                })));
        });
        worker.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
        Ok(Link { worker, events, is_ready: false, _on_message: on_message, _on_error: on_error })
    }

    pub async fn send(&mut self, order: &Order, file: &JsValue) -> Result<(), String> {
        if !self.is_ready {
            match select(Box::pin(self.receive()), TimeoutFuture::new(START_TIMEOUT_MS)).await {
                Either::Left((ready, _)) => ready?,
                Either::Right(_) => return Err("it didn't start; check the connection".into()),
            };
            self.is_ready = true;
        }
        let (message, transfer) = wire::pack(order, ("file", file));
        self.worker
            .post_message_with_transfer(&message, &transfer)
            .map_err(|error| scope::describe(&error))
    }

    pub async fn receive(&mut self) -> Result<Reply, String> {
        let message = self.events.next().await.ok_or("it was ended")??;
        let reply = wire::unpack(&message);
        if let Some(buffer) = wire::worth_returning(&message) {
            let _ = self.worker.post_message_with_transfer(&buffer, &Array::of1(&buffer));
        }
        Ok(reply)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        // A second error may already be on its way, and still must not reach the page.
        let silence = Closure::once_into_js(|event: ErrorEvent| event.prevent_default());
        self.worker.set_onerror(Some(silence.unchecked_ref()));
        self.worker.terminate();
    }
}
