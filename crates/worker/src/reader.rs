//! A disposable worker that reads slices, or writes one export.

use milepost_ingest::{
    source::SharedSource,
    task::{self, Formats, Message, Task},
    writer::{TableHead, TableWriter, WriteError},
};
use milepost_model::protocol::ExportFormat;
use wasm_bindgen::{JsCast, JsValue};

use crate::{
    file, scope,
    wire::{self, Order, Reply},
};

pub type StartWriter = fn(&TableHead) -> Result<Box<dyn TableWriter>, WriteError>;

pub fn serve(formats: Formats, writers: fn(ExportFormat) -> Option<StartWriter>) {
    listen(writers, move |task, source| async move {
        task::perform(&task, &source, formats, &mut send).await;
    });
}

/// Reads only UTF-8 text that is in no container, and says so of anything else.
pub fn serve_plain_text() {
    listen(
        |_| None,
        |task, source| async move {
            if !task::perform_plainly(&task, &source, &mut send).await {
                reply(&Reply::Beyond);
            }
        },
    );
}

fn listen<F: Future<Output = ()> + 'static>(
    writers: fn(ExportFormat) -> Option<StartWriter>,
    read: impl Fn(Task, SharedSource) -> F + 'static,
) {
    let mut writer = None;
    let unstarted = || WriteError("this worker doesn't write that format".into());
    scope::listen(move |message| {
        let message = match message.dyn_into() {
            Ok(buffer) => return wire::take_back(buffer),
            Err(message) => message,
        };
        let written = match wire::unpack(&message) {
            Order::Read(task) => {
                let source = file::open(scope::field(&message, "file").unchecked_into());
                return wasm_bindgen_futures::spawn_local(read(task, source));
            }
            Order::StartTable(format, head) => {
                writers(format).ok_or_else(unstarted).and_then(|start| {
                    writer = Some(start(&head)?);
                    Ok(Vec::new())
                })
            }
            Order::Write(batch) => {
                writer.as_mut().ok_or_else(unstarted).and_then(|writer| writer.write(&batch))
            }
            Order::FinishTable => {
                writer.take().ok_or_else(unstarted).and_then(|writer| writer.finish())
            }
        };
        reply(&Reply::Written(written.map(Into::into)));
    });
    reply(&Reply::Ready);
}

fn send(message: Message) {
    reply(&Reply::Read(message));
}

fn reply(reply: &Reply) {
    let (message, transfer) = wire::pack(reply, ("file", &JsValue::UNDEFINED));
    scope::post(&message, &transfer);
}
