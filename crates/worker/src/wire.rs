//! What the engine and its readers say to each other, and how any message is packed.

use std::cell::{Cell, RefCell};

use js_sys::{Array, ArrayBuffer, Uint8Array};
use milepost_ingest::{
    task::{Message, Task},
    writer::{Batch, TableHead, WriteError},
};
use milepost_model::{
    binary,
    protocol::{ExportFormat, SparkScript},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_bytes::ByteBuf;
use wasm_bindgen::{JsCast, JsValue};

use crate::scope::{field, object};

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// The file rides beside it.
    Read(Task),
    StartTable(ExportFormat, TableHead),
    Write(Batch),
    FinishTable,
    Script(Box<SparkScript>),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ready,
    Read(Message),
    /// The task needs the text worker.
    Beyond,
    Written(Result<ByteBuf, WriteError>),
}

const LARGE_BYTES: u32 = 256 << 10;

thread_local! {
    /// Buffers that came back. Fresh memory costs more than copying into it does.
    static SPARES: RefCell<Vec<ArrayBuffer>> = RefCell::default();
    /// Where messages are packed, for the same reason.
    static ROOM: Cell<Vec<u8>> = Cell::default();
}

/// The message, and the buffer to transfer with it.
pub fn pack(value: &impl Serialize, beside: (&str, &JsValue)) -> (JsValue, Array) {
    let mut packed = binary::appended(ROOM.take(), value);
    let bytes = copy_out(&packed);
    packed.clear();
    ROOM.set(packed);
    (object(&[("bytes", &bytes), beside]), Array::of1(&bytes.buffer()))
}

fn copy_out(packed: &[u8]) -> Uint8Array {
    let length = packed.len() as u32;
    let spare = || SPARES.with_borrow_mut(Vec::pop).filter(|spare| spare.byte_length() >= length);
    let buffer = match length >= LARGE_BYTES {
        true => spare().unwrap_or_else(|| ArrayBuffer::new(length + length / 4)),
        false => ArrayBuffer::new(length),
    };
    let bytes = Uint8Array::new_with_byte_offset_and_length(&buffer, 0, length);
    bytes.copy_from(packed);
    bytes
}

pub fn unpack<T: DeserializeOwned>(message: &JsValue) -> T {
    let bytes = field(message, "bytes").unchecked_into::<Uint8Array>().to_vec();
    postcard::from_bytes(&bytes).expect("both ends are of one build")
}

/// The buffer of a message that was unpacked, if its sender would like it back.
pub fn worth_returning(message: &JsValue) -> Option<ArrayBuffer> {
    let buffer = field(message, "bytes").unchecked_into::<Uint8Array>().buffer();
    (buffer.byte_length() >= LARGE_BYTES).then_some(buffer)
}

pub fn take_back(buffer: ArrayBuffer) {
    SPARES.with_borrow_mut(|spares| spares.push(buffer));
}
