use std::io::{Cursor, Write};

use flate2::write::GzEncoder;
use milepost_ingest::{
    ReadError,
    task::{EncodingChoice, FormatKind, Message, Probed, Task},
};
use milepost_model::reading::{Damage, FileFormat, Unsupported};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::reading::{perform_minimal, probe};

const ORDERS: &[u8] = b"order,amount\n1,10\n";

fn zipped(name: &str, content: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    zip.start_file(name, stored).unwrap();
    zip.write_all(content).unwrap();
    zip.finish().unwrap().into_inner()
}

fn gzipped(content: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(content).unwrap();
    gzip.finish().unwrap()
}

fn tar(magic: &[u8]) -> Vec<u8> {
    let mut header = [0; 512];
    header[..10].copy_from_slice(b"orders.csv");
    header[257..265].copy_from_slice(magic);
    [&header, ORDERS].concat()
}

/// Probes a file, or the only member of a zip.
fn innermost(bytes: &[u8]) -> Result<Probed, ReadError> {
    match probe(bytes, None, EncodingChoice::default())? {
        Probed::Archive(mut members) => probe(bytes, members.pop(), EncodingChoice::default()),
        other => Ok(other),
    }
}

#[test]
fn archives_that_are_not_read_are_named() {
    let (posix, gnu) = (tar(b"ustar\x0000"), tar(b"ustar  \0"));
    for (bytes, name) in [
        (posix.clone(), Unsupported::Tar),
        (zipped("orders.tar", &gnu), Unsupported::Tar),
        (gzipped(&posix), Unsupported::GzippedTar),
        (zipped("inner.zip", &zipped("orders.csv", ORDERS)), Unsupported::NestedZip),
        (gzipped(&zipped("orders.csv", ORDERS)), Unsupported::GzippedZip),
    ] {
        assert_eq!(innermost(&bytes), Err(ReadError::Unsupported(name)));
    }
}

#[test]
fn a_workbook_in_a_zip_is_no_nested_zip() {
    let zip = zipped("orders.xlsx", &zipped("[Content_Types].xml", b"<Types/>"));
    assert_eq!(innermost(&zip), Ok(Probed::Needs(FormatKind::Workbook)));
}

#[test]
fn the_minimal_reader_lists_and_unpacks_a_stored_zip() {
    let mut zip = zipped("data/00000", ORDERS);
    let listing = Task::Probe {
        member: None,
        encoding: EncodingChoice::default(),
        depth: Default::default(),
    };
    let Message::Probed(Probed::Archive(mut members)) =
        perform_minimal(&listing, &zip).unwrap().remove(0)
    else {
        panic!("not listed");
    };
    assert_eq!(members[0].path, "data/00000");
    let unpack = Task::Unpack(members.remove(0));
    assert_eq!(perform_minimal(&unpack, &zip).unwrap(), [Message::Unpacked(ORDERS.into())]);

    let at = zip.windows(5).position(|bytes| bytes == b"order").unwrap();
    zip[at] = b'O';
    let altered = ReadError::damaged(FileFormat::Zip, Damage::WrongChecksum);
    assert_eq!(perform_minimal(&unpack, &zip).unwrap(), [Message::Failed(altered)]);
}
