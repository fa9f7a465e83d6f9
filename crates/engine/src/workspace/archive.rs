//! Writes a zip of stored entries to an output that can't seek, such as a browser's blob.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use zip::{CompressionMethod, DateTime, ZipWriter, write::SimpleFileOptions};

pub struct ZipStream<'a>(ZipWriter<EntryBuffer<'a>>);

impl<'a> ZipStream<'a> {
    pub fn new(output: &'a mut dyn Write) -> ZipStream<'a> {
        let mut zip =
            ZipWriter::new(EntryBuffer { output, passed_on: 0, entry: Cursor::default() });
        zip.set_flush_on_finish_file(true);
        ZipStream(zip)
    }

    /// Ends the entry before, and gives where this one's content goes.
    pub fn entry(&mut self, name: &str) -> io::Result<&mut dyn Write> {
        // A fixed time, so that the same content gives the same bytes.
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Stored)
            .last_modified_time(DateTime::DEFAULT);
        self.0.start_file(name, options)?;
        Ok(&mut self.0)
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finish()?.flush()
    }
}

/// Holds the current entry, since the library goes back to put its size in its header. Some unzip
/// programs refuse stored entries that give their size only afterwards.
struct EntryBuffer<'a> {
    output: &'a mut dyn Write,
    passed_on: u64,
    entry: Cursor<Vec<u8>>,
}

impl Write for EntryBuffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.entry.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.write_all(self.entry.get_ref())?;
        self.passed_on += self.entry.get_ref().len() as u64;
        self.entry.get_mut().clear();
        self.entry.rewind()
    }
}

/// The library asks for this before it will flush between entries.
impl Read for EntryBuffer<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.entry.read(buffer)
    }
}

impl Seek for EntryBuffer<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let within = match to {
            SeekFrom::Start(at) => {
                SeekFrom::Start(at.checked_sub(self.passed_on).ok_or(io::ErrorKind::NotSeekable)?)
            }
            relative => relative,
        };
        Ok(self.passed_on + self.entry.seek(within)?)
    }
}
