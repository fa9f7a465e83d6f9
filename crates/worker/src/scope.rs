//! The worker that this code runs in.

use gloo_events::EventListener;
use js_sys::{Array, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, Event, MessageEvent};

pub const READER_NAME: &str = "reader";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: &js_sys::Error);
}

pub fn global() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn is_reader() -> bool {
    global().name() == READER_NAME
}

/// Also makes a panic reach whoever started this worker, as an `error` event with its message.
pub fn listen(mut handle: impl FnMut(JsValue) + 'static) {
    std::panic::set_hook(Box::new(|panic| {
        report_error(&js_sys::Error::new(panic.payload_as_str().unwrap_or("no reason given")));
    }));
    let on_message = move |event: &Event| handle(event.unchecked_ref::<MessageEvent>().data());
    EventListener::new(&global(), "message", on_message).forget();
}

pub fn post(message: &JsValue, transfer: &Array) {
    global()
        .post_message_with_transfer(message, transfer)
        .expect("messages hold only what can be cloned");
}

pub fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &JsValue::from_str(name)).unwrap_or_default()
}

/// The message of a JavaScript exception.
pub fn describe(error: &JsValue) -> String {
    field(error, "message")
        .as_string()
        .or(error.as_string())
        .unwrap_or_else(|| "no reason given".into())
}
