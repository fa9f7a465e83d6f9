//! The lines of a large workspace, stored ready-built so that its charts needn't wait for its rows.
//!
//! They are no part of the format. A seal ties them to the code that built them and to every other
//! entry, and without a matching one they are passed over.

use std::io;

use milepost_ingest::{checksum, task::Member};
use milepost_model::{Day, Process, binary, inventory::StatusCount, report::quality::Finding};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::chunks::{Reader, Writer};
use crate::{
    block::Block,
    dataset::{Blocks, Dataset, Metadata, Provenance},
    derive::Derived,
    load::{Archive, Meter, Readers},
    report::quality,
};

const FOLDER: &str = "lines/";

/// The first record. The blocks follow.
#[derive(Serialize, Deserialize)]
struct Head {
    process: Process,
    statuses: Vec<StatusCount>,
    metadata: Metadata,
    findings: Vec<Finding>,
    /// Of lines, monthly sales and unallocated shares.
    blocks: [usize; 3],
}

fn chunk_name(index: usize) -> String {
    format!("{FOLDER}{index:05}")
}

/// The name of the last entry, from the checksums of the others.
fn seal(checksums: &[u32]) -> String {
    let mut digest = checksum::start();
    digest.update(env!("MILEPOST_RULES").as_bytes());
    checksums.iter().for_each(|checksum| digest.update(&checksum.to_le_bytes()));
    format!("{FOLDER}seal-{}", digest.finalize())
}

pub fn size_of_lines(members: &[Member]) -> u64 {
    members.iter().filter(|member| member.path.starts_with(FOLDER)).map(Member::size).sum()
}

pub fn are_sealed(members: &[Member]) -> bool {
    let Some((last, others)) = members.split_last() else { return false };
    last.path == seal(&others.iter().map(|member| member.checksum).collect::<Vec<_>>())
}

pub fn write(writer: &mut Writer, derived: &Derived, data: &Dataset) -> io::Result<()> {
    let lists = [&data.blocks, &data.monthly, &data.unallocated];
    let head = Head {
        process: derived.process.clone(),
        statuses: derived.statuses.clone(),
        metadata: data.metadata(),
        findings: quality::problem_findings(data),
        blocks: lists.map(Vec::len),
    };
    put(writer, &head)?;
    lists.into_iter().flatten().try_for_each(|block| put(writer, block))?;
    writer.end_sequence(chunk_name)?;
    writer.entry(&seal(&writer.checksums), &[])
}

fn put(writer: &mut Writer, record: &impl Serialize) -> io::Result<()> {
    let chunk = writer.record(chunk_name)?;
    *chunk = binary::appended(std::mem::take(chunk), record);
    Ok(())
}

/// For sealed lines. `None` if they can't be read, or if other lines would be built today.
pub async fn read<R: Readers>(
    readers: &R,
    workspace: &Archive<R::File>,
    today: Day,
    meter: &Meter<'_>,
) -> Option<Derived> {
    let mut chunks = Reader::new(readers, workspace, chunk_name, meter);
    let Head { process, statuses, metadata, findings, blocks } = take(&mut chunks).await?;
    metadata.summary.holds_on(today).then_some(())?;
    let mut lists: [Vec<Block>; 3] = Default::default();
    for (list, count) in lists.iter_mut().zip(blocks) {
        for _ in 0..count {
            list.push(take(&mut chunks).await?);
        }
    }
    let [orders, monthly, unallocated] = lists;
    let blocks = Blocks { orders, monthly, unallocated };
    let dataset = Some(Dataset::new(metadata, blocks, Provenance::Stored(findings), today).ok()?);
    Some(Derived { process, statuses, dataset, ..Derived::default() })
}

async fn take<T: DeserializeOwned>(chunks: &mut Reader<'_>) -> Option<T> {
    chunks.fill().await.ok()?;
    let record = chunks.record(|records| {
        let (record, rest) = postcard::take_from_bytes(records.0).ok()?;
        records.0 = rest;
        Some(record)
    });
    record.ok()
}
