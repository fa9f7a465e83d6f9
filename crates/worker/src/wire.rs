//! What the engine and its readers say to each other, and how any message is packed.

use std::cell::{Cell, RefCell};

use js_sys::{Array, ArrayBuffer, Uint8Array};
use milepost_ingest::{
    task::{Message, Task},
    writer::{Batch, TableHead},
};
use milepost_model::{
    binary,
    failure::RequestError,
    protocol::{ExportFormat, SparkScript},
};
use serde::{Deserialize, Serialize, Serializer, de::DeserializeOwned, ser::SerializeStruct};
use serde_bytes::ByteBuf;
use wasm_bindgen::JsValue;

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// The file to read is attached to the message.
    Read(Task),
    StartTable(ExportFormat, TableHead),
    Write(Batch),
    FinishTable,
    Script(Box<SparkScript>),
    /// The figures stay packed, so that only the worker that writes packs has the code to read them.
    Pack(ByteBuf),
}

#[derive(Serialize, Deserialize)]
#[allow(
    clippy::large_enum_variant,
    reason = "nearly every reply is the large one, and none is stored"
)]
pub enum Reply {
    Ready,
    Read(Message),
    /// The task needs the text worker.
    Beyond,
    Written(Result<ByteBuf, RequestError>),
}

/// A message as it is posted: the packed value, and a file or blob under the given name.
struct Outgoing<'a> {
    bytes: &'a Uint8Array,
    attachment: (&'static str, &'a JsValue),
}

impl Serialize for Outgoing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(transparent)]
        struct AsIs(#[serde(with = "serde_wasm_bindgen::preserve")] JsValue);

        let (name, attachment) = self.attachment;
        let mut message = serializer.serialize_struct("Message", 2)?;
        message.serialize_field("bytes", &AsIs(self.bytes.into()))?;
        message.serialize_field(name, &AsIs(attachment.clone()))?;
        message.end()
    }
}

#[derive(Deserialize)]
struct Incoming {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    bytes: Uint8Array,
}

/// Buffers of at least this size are sent back to be used again.
const LARGE_BYTES: u32 = 256 << 10;

thread_local! {
    /// Buffers that the receiver has sent back. Reusing one is quicker than allocating another.
    static SPARES: RefCell<Vec<ArrayBuffer>> = RefCell::default();
    /// Where messages are packed, for the same reason.
    static SCRATCH: Cell<Vec<u8>> = Cell::default();
}

/// The message, and the buffer to transfer with it.
pub fn pack(value: &impl Serialize, attachment: (&'static str, &JsValue)) -> (JsValue, Array) {
    let mut packed = binary::appended(SCRATCH.take(), value);
    let bytes = copy_out(&packed);
    packed.clear();
    SCRATCH.set(packed);
    let message = serde_wasm_bindgen::to_value(&Outgoing { bytes: &bytes, attachment });
    (message.expect("JavaScript values need no conversion"), Array::of1(&bytes.buffer()))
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

fn bytes_of(message: &JsValue) -> Uint8Array {
    let message = serde_wasm_bindgen::from_value::<Incoming>(message.clone());
    message.expect("both ends are of one build").bytes
}

pub fn unpack<T: DeserializeOwned>(message: &JsValue) -> T {
    let bytes = bytes_of(message).to_vec();
    postcard::from_bytes(&bytes).expect("both ends are of one build")
}

/// The buffer of a message that was unpacked, if its sender would like it back.
pub fn worth_returning(message: &JsValue) -> Option<ArrayBuffer> {
    let buffer = bytes_of(message).buffer();
    (buffer.byte_length() >= LARGE_BYTES).then_some(buffer)
}

pub fn take_back(buffer: ArrayBuffer) {
    SPARES.with_borrow_mut(|spares| spares.push(buffer));
}
