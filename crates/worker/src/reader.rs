//! A disposable worker that reads slices, or writes one file.

use milepost_ingest::{
    source::SharedSource,
    task::{self, Formats, Message, Task},
    writer::{TableHead, TableWriter, WriteError},
};
use milepost_model::{
    failure::RequestError,
    protocol::{ExportFormat, SparkScript},
};
use wasm_bindgen::{JsCast, JsValue};

use crate::{
    file, scope,
    wire::{self, Order, Reply},
};

pub type StartWriter = fn(&TableHead) -> Result<Box<dyn TableWriter>, WriteError>;
type Written = Result<Vec<u8>, RequestError>;

/// Reads these formats and any text, and writes tables and perhaps packs.
pub fn serve(
    formats: Formats,
    writers: fn(ExportFormat) -> Option<StartWriter>,
    write_pack: Option<fn(&[u8]) -> Written>,
) {
    let mut writer: Option<Box<dyn TableWriter>> = None;
    listen(reading(formats), move |order| match order {
        Order::StartTable(format, head) => {
            writer = Some(writers(format).ok_or_else(unknown)?(&head)?);
            Ok(Vec::new())
        }
        Order::Write(batch) => Ok(writer.as_mut().ok_or_else(unknown)?.write(&batch)?),
        Order::FinishTable => Ok(writer.take().ok_or_else(unknown)?.finish()?),
        Order::Pack(figures) => write_pack.ok_or_else(unknown)?(&figures),
        _ => Err(unknown()),
    });
}

/// Reads any text, and writes scripts.
pub fn serve_text(write: fn(&SparkScript) -> Written) {
    listen(reading(|_| None), move |order| match order {
        Order::Script(script) => write(&script),
        _ => Err(unknown()),
    });
}

/// Reads only UTF-8 text that is in no container, and says so of anything else.
pub fn serve_minimal() {
    let read = async |task, source| {
        if !task::perform_minimal(&task, &source, &mut send).await {
            reply(&Reply::Beyond);
        }
    };
    listen(read, |_| Err(unknown()));
}

fn reading(formats: Formats) -> impl AsyncFn(Task, SharedSource) + Copy {
    async move |task, source| task::perform(&task, &source, formats, &mut send).await
}

fn unknown() -> RequestError {
    WriteError::NoWriter.into()
}

fn listen(
    read: impl AsyncFn(Task, SharedSource) + Copy + 'static,
    mut write: impl FnMut(Order) -> Written + 'static,
) {
    scope::listen(move |message| match message.dyn_into() {
        Ok(buffer) => wire::take_back(buffer),
        Err(message) => match wire::unpack(&message) {
            Order::Read(task) => {
                let source = file::open(scope::field(&message, "file").unchecked_into());
                wasm_bindgen_futures::spawn_local(async move { read(task, source).await });
            }
            order => reply(&Reply::Written(write(order).map(Into::into))),
        },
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
