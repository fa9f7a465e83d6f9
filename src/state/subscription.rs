//! Requests that a view makes beside the report, such as the grid's rows.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use leptos::prelude::*;
use milepost_model::{
    inventory::Inventory,
    protocol::{Request, Response},
};
use milepost_words as words;

use super::app;
use crate::browser::worker;

struct Subscription {
    /// The inventory when the pending request was sent. If that has since been replaced, the engine
    /// may have restarted, and the answer may never come.
    in_flight: RefCell<Option<Arc<Inventory>>>,
    next: RefCell<Option<Request>>,
    /// The request that is wanted now, whether or not it has been sent.
    wanted: RefCell<Option<Request>>,
    /// Empty once the view is gone.
    listener: StoredValue<Box<dyn Fn(Response, bool) + Send + Sync>>,
}

/// Sends `request` again whenever it or the data changes, one at a time, and the latest wins.
/// The listener also hears whether an answer is to the latest request.
pub fn subscribe(
    request: impl Fn() -> Option<Request> + 'static,
    listener: impl Fn(Response, bool) + Send + Sync + 'static,
) {
    start(Box::new(request), Box::new(listener));
}

fn start(
    request: Box<dyn Fn() -> Option<Request>>,
    listener: Box<dyn Fn(Response, bool) + Send + Sync>,
) {
    let listener = StoredValue::new(listener);
    let (in_flight, next, wanted) = Default::default();
    let subscription = Rc::new(Subscription { in_flight, next, wanted, listener });
    Effect::new(move || {
        let inventory = app().inventory.get();
        subscription.wanted.replace(request());
        subscription.next.replace(subscription.wanted.borrow().clone());
        let busy =
            subscription.in_flight.borrow().as_ref().is_some_and(|of| Arc::ptr_eq(of, &inventory));
        if !busy {
            send_next(&subscription);
        }
    });
}

fn send_next(subscription: &Rc<Subscription>) {
    let request = subscription.next.take().filter(|_| untrack(|| app().can_report()));
    subscription.in_flight.replace(request.as_ref().map(|_| app().inventory.get_untracked()));
    let Some(request) = request else { return };
    let subscription = subscription.clone();
    worker::send(request, &[], move |response, _| {
        let latest = subscription.next.borrow().is_none();
        match &response {
            Response::Progress { .. } => return,
            // It gave way to another request, and goes to the back of the queue.
            Response::Cancelled if subscription.listener.try_with_value(|_| ()).is_some() => {
                subscription.next.replace(subscription.wanted.borrow().clone());
                return send_next(&subscription);
            }
            Response::Failed(cause) if latest => app().notify(
                words::page::loading::REQUEST_FAILED,
                &words::messages::request_error(cause),
            ),
            _ => {}
        }
        if subscription.listener.try_with_value(|listener| listener(response, latest)).is_some() {
            send_next(&subscription);
        }
    });
}
