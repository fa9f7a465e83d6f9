//! Arrow IPC. The messages are framed here, because the library's readers allocate whatever a
//! file declares.

use std::{collections::HashMap, fmt::Display, ops::ControlFlow, sync::Arc};

use arrow_array::{ArrayRef, RecordBatch};
use arrow_buffer::Buffer;
use arrow_ipc::{Block, Message, convert::try_fb_to_schema, reader};
use arrow_schema::{Schema, SchemaRef};
use bytes::Bytes;
use milepost_ingest::{ReadError, format::Slice, source::SharedSource};
use milepost_model::reading::{Damage, Description, FileFormat, Unsupported};

use crate::{
    fetch::{Fetcher, check_memory_limit},
    table::{Table, TakeBatch, slices_of},
};

const MAGIC: &[u8] = b"ARROW1";
const CONTINUATION: u32 = u32::MAX;
const SLICE_BYTES: u64 = 8 << 20;

pub struct IpcTable {
    fetcher: Fetcher,
    schema: SchemaRef,
    contents: Contents,
}

enum Contents {
    File {
        dictionaries: Vec<Block>,
        batches: Vec<Block>,
    },
    /// Holds the offset of the first message after the schema.
    Stream(u64),
}

/// One message, undecoded.
struct Frame {
    metadata: Bytes,
    body: Bytes,
    end: u64,
}

fn damaged(damage: Damage) -> ReadError {
    ReadError::damaged(FileFormat::Arrow, damage)
}

fn rejected(error: impl Display) -> ReadError {
    damaged(Damage::library(error))
}

/// The verifier's errors go on with a trace of many lines.
fn invalid<E>(_: E) -> ReadError {
    damaged(Damage::InvalidMetadata)
}

impl IpcTable {
    pub fn open(source: &SharedSource) -> Result<IpcTable, ReadError> {
        let fetcher = Fetcher::new(source, FileFormat::Arrow, 1);
        let mut magic = [0; MAGIC.len()];
        if source.size() >= magic.len() as u64 {
            source.read_at(0, &mut magic)?;
        }
        let (schema, contents) =
            if magic == MAGIC { open_file(&fetcher)? } else { open_stream(&fetcher)? };
        Ok(IpcTable { fetcher, schema: Arc::new(schema), contents })
    }

    /// Returns a batch of rows, or adds to `dictionaries`.
    fn decode(
        &self,
        frame: &Frame,
        columns: &[usize],
        dictionaries: &mut HashMap<i64, ArrayRef>,
    ) -> Result<Option<RecordBatch>, ReadError> {
        let message = message_in(&frame.metadata)?;
        let (body, version) = (Buffer::from(frame.body.clone()), message.version());
        if let Some(batch) = message.header_as_record_batch() {
            check_unpacked_size(batch, &body)?;
            let schema = self.schema.clone();
            reader::read_record_batch(&body, batch, schema, dictionaries, Some(columns), &version)
                .map(Some)
                .map_err(rejected)
        } else if let Some(dictionary) = message.header_as_dictionary_batch() {
            dictionary.data().map_or(Ok(()), |batch| check_unpacked_size(batch, &body))?;
            reader::read_dictionary(&body, dictionary, &self.schema, dictionaries, &version)
                .map_err(rejected)?;
            check_memory_limit(
                dictionaries
                    .values()
                    .map(|values| values.to_data().get_slice_memory_size().unwrap_or(0) as u64)
                    .sum(),
            )?;
            Ok(None)
        } else {
            Err(damaged(Damage::UnexpectedMessage))
        }
    }
}

impl Table for IpcTable {
    fn description(&self) -> Description {
        match self.contents {
            Contents::File { .. } => Description::Arrow,
            Contents::Stream(_) => Description::ArrowStream,
        }
    }

    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn slices(&self) -> Vec<Slice> {
        match &self.contents {
            Contents::File { batches, .. } => {
                slices_of(batches.iter().map(|block| block.bodyLength() as u64), SLICE_BYTES)
            }
            Contents::Stream(_) => vec![Slice { start: 0, end: 1 }],
        }
    }

    fn pieces(&self, slice: Slice) -> Vec<(i64, i64)> {
        let Contents::File { batches, .. } = &self.contents else { return Vec::new() };
        let piece = |block: &Block| {
            (block.offset(), block.bodyLength().saturating_add(block.metaDataLength().into()))
        };
        batches.iter().take(slice.end as usize).skip(slice.start as usize).map(piece).collect()
    }

    fn scan(&self, slice: Slice, columns: &[usize], take: TakeBatch) -> Result<(), ReadError> {
        let mut known = HashMap::new();
        let mut is_enough = |frame: &Frame| {
            let batch = self.decode(frame, columns, &mut known)?;
            Ok::<_, ReadError>(batch.map(&mut *take) == Some(ControlFlow::Break(())))
        };
        match &self.contents {
            Contents::File { dictionaries, batches } => {
                let batches = batches.get(slice.start as usize..slice.end as usize);
                for block in
                    dictionaries.iter().chain(batches.ok_or_else(|| damaged(Damage::BatchMissing))?)
                {
                    if is_enough(&frame_of(&self.fetcher, block)?)? {
                        break;
                    }
                }
            }
            &Contents::Stream(mut offset) => {
                while let Some(frame) = next_frame(&self.fetcher, offset)? {
                    if is_enough(&frame)? {
                        break;
                    }
                    offset = frame.end;
                }
            }
        }
        Ok(())
    }
}

fn open_file(fetcher: &Fetcher) -> Result<(Schema, Contents), ReadError> {
    let tail_at = fetcher.size().saturating_sub(10);
    let tail = fetcher.get(tail_at, 10)?;
    let length = u64::from(word(&tail));
    let start = (tail_at.checked_sub(length).filter(|_| tail.ends_with(MAGIC)))
        .ok_or_else(|| damaged(Damage::FooterMissing))?;
    let footer = fetcher.get(start, length)?;
    let footer = arrow_ipc::root_as_footer(&footer).map_err(invalid)?;
    let dictionaries = footer.dictionaries().into_iter().flatten().copied().collect();
    let batches = footer.recordBatches().ok_or(()).map_err(invalid)?.iter().copied().collect();
    Ok((schema_of(footer.schema())?, Contents::File { dictionaries, batches }))
}

fn open_stream(fetcher: &Fetcher) -> Result<(Schema, Contents), ReadError> {
    let frame = next_frame(fetcher, 0)?.ok_or(ReadError::Empty)?;
    Ok((schema_of(message_in(&frame.metadata)?.header_as_schema())?, Contents::Stream(frame.end)))
}

fn schema_of(schema: Option<arrow_ipc::Schema>) -> Result<Schema, ReadError> {
    let schema = schema.ok_or_else(|| damaged(Damage::SchemaMissing))?;
    if !schema.endianness().equals_to_target_endianness() {
        return Err(ReadError::Unsupported(Unsupported::BigEndianArrow));
    }
    try_fb_to_schema(schema).map_err(rejected)
}

fn word(bytes: &[u8]) -> u32 {
    bytes.first_chunk().copied().map_or(0, u32::from_le_bytes)
}

fn message_in(metadata: &[u8]) -> Result<Message<'_>, ReadError> {
    arrow_ipc::root_as_message(metadata).map_err(invalid)
}

/// A file's index gives each message's size, so it takes one read.
fn frame_of(fetcher: &Fetcher, block: &Block) -> Result<Frame, ReadError> {
    let head = u64::from(block.metaDataLength() as u32);
    let length = head.saturating_add(block.bodyLength() as u64);
    let mut metadata = fetcher.get(block.offset() as u64, length)?;
    let body = metadata.split_off(head as usize);
    let prefix = if word(&metadata) == CONTINUATION { 8 } else { 4 };
    let metadata = metadata.split_off(prefix.min(metadata.len()));
    Ok(Frame { metadata, body, end: block.offset() as u64 + length })
}

/// `None` at the end of the file. A writer may put an end marker just before it, or just stop.
fn next_frame(fetcher: &Fetcher, mut offset: u64) -> Result<Option<Frame>, ReadError> {
    if offset == fetcher.size() {
        return Ok(None);
    }
    let mut take = |length: u64| fetcher.get(offset, length).inspect(|_| offset += length);
    // Streams from before 2019 have no continuation mark.
    let length = match word(&take(4)?) {
        CONTINUATION => word(&take(4)?),
        length => length,
    };
    if length == 0 {
        return if offset == fetcher.size() {
            Ok(None)
        } else {
            Err(damaged(Damage::DataAfterEnd))
        };
    }
    let metadata = take(length.into())?;
    let body = take(message_in(&metadata)?.bodyLength() as u64)?;
    Ok(Some(Frame { metadata, body, end: offset }))
}

/// A compressed buffer starts with its unpacked size, or with -1 if it was left as it is.
fn check_unpacked_size(batch: arrow_ipc::RecordBatch, body: &[u8]) -> Result<(), ReadError> {
    // Null and run-end columns can have any number of rows in no room at all.
    check_memory_limit((batch.length() as u64).saturating_mul(8))?;
    let unpacked = |buffer: &arrow_ipc::Buffer| {
        let size = body.get(usize::try_from(buffer.offset()).ok()?..)?.first_chunk()?;
        u64::try_from(i64::from_le_bytes(*size)).ok().filter(|_| buffer.length() >= 8)
    };
    let buffers = batch.compression().and(batch.buffers()).into_iter().flatten();
    check_memory_limit(buffers.filter_map(unpacked).fold(0, u64::saturating_add))
}
