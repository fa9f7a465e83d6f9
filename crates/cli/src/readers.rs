//! A pool of threads that read files.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::{Arc, Mutex, mpsc},
    thread,
};

use futures::{
    channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded},
    executor::block_on,
};
use milepost_engine::Readers;
use milepost_ingest::{
    ReadError,
    format::Format,
    source::{SharedSource, Source},
    task::{self, FormatKind, Message, Task},
};

const THREAD_NAME: &str = "reader";

#[derive(Clone)]
pub enum Location {
    Disk {
        path: PathBuf,
        size: u64,
    },
    /// What came through a pipe, which can't be read twice.
    Memory(Arc<Vec<u8>>),
}

type Job = (Location, Task, UnboundedSender<Message>);

pub struct Threads {
    jobs: mpsc::Sender<Job>,
    width: usize,
}

impl Threads {
    pub fn start() -> io::Result<Threads> {
        // A library that panics on a damaged file is reported as that file's failure.
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if thread::current().name() != Some(THREAD_NAME) {
                usual_hook(info);
            }
        }));
        let (jobs, queue) = mpsc::channel();
        let (queue, width) =
            (Arc::new(Mutex::new(queue)), thread::available_parallelism().map_or(1, usize::from));
        for _ in 0..width {
            let queue = queue.clone();
            let next = move || queue.lock().ok()?.recv().ok();
            thread::Builder::new()
                .name(THREAD_NAME.into())
                .spawn(move || std::iter::from_fn(next).for_each(work))?;
        }
        Ok(Threads { jobs, width })
    }
}

impl Readers for Threads {
    type File = Location;

    fn start(&self, file: &Location, _: FormatKind, task: Task) -> UnboundedReceiver<Message> {
        let (sender, receiver) = unbounded();
        let _ = self.jobs.send((file.clone(), task, sender));
        receiver
    }

    fn region(&self) -> Option<String> {
        milepost_model::region_of(&sys_locale::get_locale()?)
    }

    fn width(&self) -> usize {
        self.width
    }
}

fn formats(kind: FormatKind) -> Option<&'static dyn Format> {
    match kind {
        FormatKind::Text => None,
        FormatKind::Arrow => Some(&milepost_columnar::ARROW),
        FormatKind::Parquet => Some(&milepost_columnar::PARQUET),
        FormatKind::Workbook => Some(&milepost_workbook::Workbook),
    }
}

fn work((location, task, sender): Job) {
    if sender.is_closed() {
        return;
    }
    let mut send = |message| _ = sender.unbounded_send(message);
    let source: SharedSource = match location {
        Location::Memory(bytes) => bytes,
        Location::Disk { path, size } => match File::open(path) {
            Ok(file) => Arc::new(OpenFile { file: Mutex::new(file), size }),
            Err(error) => return send(Message::Failed(error.into())),
        },
    };
    if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(|| {
        block_on(task::perform(&task, &source, formats, &mut send))
    })) {
        let words =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        send(Message::Failed(ReadError::Crashed { detail: words.map(String::from) }));
    }
}

struct OpenFile {
    file: Mutex<File>,
    size: u64,
}

impl Source for OpenFile {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut file = self.file.lock().map_err(|_| io::ErrorKind::Other)?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }
}
