//! The page's requests as they come in, and the answers that take only the lines.

use futures::{
    StreamExt,
    channel::mpsc::{UnboundedReceiver, unbounded},
    future::{AbortHandle, AbortRegistration},
    stream::Peekable,
};
use milepost_engine::{QueryError, Viewer};
use milepost_model::protocol::{Envelope, Request, Response};
use wasm_bindgen::JsValue;

use crate::{scope, wire};

/// Each with its files, and what cancels it.
pub type Requests = Peekable<UnboundedReceiver<(Envelope<Request>, JsValue, AbortRegistration)>>;

pub fn listen() -> Requests {
    let (sender, requests) = unbounded();
    let mut cancellable: Vec<AbortHandle> = Vec::new();
    scope::listen(move |message| {
        let request: Envelope<Request> = wire::unpack(&message);
        let (handle, registration) = AbortHandle::new_pair();
        match request.body {
            Request::Cancel => return cancellable.drain(..).for_each(|load| load.abort()),
            Request::Load { .. } | Request::LoadSample(_) | Request::Apply(_) => {
                cancellable.push(handle)
            }
            _ => {}
        }
        let _ = sender.unbounded_send((request, scope::field(&message, "files"), registration));
    });
    requests.peekable()
}

pub fn respond(id: u32, body: Response) {
    respond_with(id, body, &JsValue::UNDEFINED);
}

pub fn respond_with(id: u32, body: Response, blob: &JsValue) {
    let (message, transfer) = wire::pack(&Envelope { id, body }, ("blob", blob));
    scope::post(&message, &transfer);
}

/// `None` if the request may take the rows too, or is side work.
pub fn from_lines(viewer: Result<Viewer, QueryError>, request: &Request) -> Option<Response> {
    let response = match request {
        Request::Report { query, groups } => viewer
            .and_then(|v| v.report(query, *groups))
            .map(|report| Response::Report(report.into())),
        Request::Explain { query, change, by } => viewer
            .and_then(|v| v.explain(query, change, by.as_ref()))
            .map(|explanation| Response::Explanation(explanation.into())),
        Request::Members { query, dimension, search, limit } => {
            viewer.and_then(|v| v.members(query, dimension, search, *limit)).map(Response::Members)
        }
        Request::Chase { query, chase, count } => {
            viewer.and_then(|v| v.chase(query, *chase, *count)).map(Response::Chase)
        }
        Request::Lines { query, start, count } => {
            viewer.and_then(|v| v.lines(query, *start, *count)).map(Response::Lines)
        }
        _ => return None,
    };
    Some(response.unwrap_or_else(|error| Response::Failed(error.into())))
}
