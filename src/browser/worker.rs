//! The page's end of the protocol with the engine worker.

use std::{cell::RefCell, rc::Rc};

use js_sys::{Array, Object, Reflect, Uint8Array};
use milepost_model::{
    binary,
    protocol::{Envelope, Request, Response, UNASKED},
};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{Blob, ErrorEvent, Event, File, MessageEvent, Worker};

use super::{error_text, site};

type Listener = Rc<dyn Fn(Response, Option<Blob>)>;

/// Why the worker is gone. Requests that it hadn't answered never will be.
pub struct Stopped {
    pub cause: String,
    pub had_started: bool,
}

#[derive(Default)]
struct Client {
    worker: Option<Worker>,
    started: bool,
    /// Messages that wait for the worker to start.
    queue: Vec<Object>,
    last_id: u32,
    listeners: Vec<(u32, Listener)>,
    on_stop: Option<Rc<dyn Fn(Stopped)>>,
    on_news: Option<fn(Response)>,
}

thread_local! {
    static CLIENT: RefCell<Client> = RefCell::default();
}

/// `on_news` hears what the worker says unasked.
pub fn start(on_stop: impl Fn(Stopped) + 'static, on_news: fn(Response)) {
    CLIENT.set(Client {
        on_stop: Some(Rc::new(on_stop)),
        on_news: Some(on_news),
        ..Client::default()
    });
    ensure_running();
}

/// The listener hears any progress, then one final response. A stopped worker is started anew.
pub fn send(request: Request, files: &[File], listener: impl Fn(Response, Option<Blob>) + 'static) {
    post(request, files, Some(Rc::new(listener)));
}

pub fn cancel_load() {
    post(Request::Cancel, &[], None);
}

fn post(body: Request, files: &[File], listener: Option<Listener>) {
    CLIENT.with_borrow_mut(|client| {
        client.last_id += 1;
        let id = client.last_id;
        let bytes = binary::appended(Vec::new(), &Envelope { id, body });
        let message = Object::new();
        drop(Reflect::set(&message, &"bytes".into(), &Uint8Array::from(&bytes[..])));
        drop(Reflect::set(&message, &"files".into(), &files.iter().collect::<Array>()));
        client.listeners.extend(listener.map(|listener| (id, listener)));
        client.queue.push(message);
    });
    ensure_running();
    flush();
}

fn flush() {
    let sent = CLIENT.with_borrow_mut(|client| match &client.worker {
        Some(worker) if client.started => {
            client.queue.drain(..).try_for_each(|message| worker.post_message(&message))
        }
        _ => Ok(()),
    });
    if let Err(error) = sent {
        stop(error_text(&error));
    }
}

fn ensure_running() {
    if CLIENT.with_borrow(|client| client.worker.is_some()) {
        return;
    }
    match spawn() {
        Ok(worker) => CLIENT.with_borrow_mut(|client| client.worker = Some(worker)),
        Err(error) => stop(error_text(&error)),
    }
}

fn spawn() -> Result<Worker, JsValue> {
    let folder = site::meta("milepost-workers");
    let worker = Worker::new(&format!("{folder}core-worker_loader.js"))?;
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(receive).into_js_value();
    let on_error = Closure::<dyn Fn(Event)>::new(|event: Event| {
        let message = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
        stop(message.unwrap_or_else(|| "its script couldn't be fetched".to_owned()));
    });
    worker.set_onmessage(Some(on_message.unchecked_ref()));
    worker.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
    Ok(worker)
}

fn receive(event: MessageEvent) {
    let field = |name: &str| Reflect::get(&event.data(), &name.into()).unwrap_or_default();
    let bytes = field("bytes").unchecked_into::<Uint8Array>().to_vec();
    let Envelope { id, body } = match postcard::from_bytes::<Envelope<Response>>(&bytes) {
        Ok(envelope) => envelope,
        Err(error) => return stop(format!("its answer couldn't be read: {error}")),
    };
    if matches!(body, Response::Started) {
        CLIENT.with_borrow_mut(|client| client.started = true);
        return flush();
    }
    if let (UNASKED, Some(on_news)) = (id, CLIENT.with_borrow(|client| client.on_news)) {
        return on_news(body);
    }
    let listener = CLIENT.with_borrow_mut(|client| {
        let index = client.listeners.iter().position(|(waiting, _)| *waiting == id)?;
        Some(match body {
            Response::Progress { .. } => client.listeners[index].1.clone(),
            _ => client.listeners.remove(index).1,
        })
    });
    if let Some(listener) = listener {
        listener(body, field("blob").dyn_into().ok());
    }
}

fn stop(cause: String) {
    let old = CLIENT.with_borrow_mut(|client| {
        let (on_stop, on_news) = (client.on_stop.clone(), client.on_news);
        std::mem::replace(client, Client { on_stop, on_news, ..Client::default() })
    });
    if let Some(worker) = old.worker {
        worker.set_onmessage(None);
        worker.set_onerror(None);
        worker.terminate();
    }
    if let Some(on_stop) = old.on_stop {
        on_stop(Stopped { cause, had_started: old.started });
    }
}
