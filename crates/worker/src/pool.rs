//! The readers of one load.

use std::{cell::RefCell, rc::Rc};

use futures::{
    FutureExt, StreamExt,
    channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded},
    future::{AbortHandle, LocalBoxFuture, abortable},
    lock::Mutex,
};
use milepost_engine::Readers;
use milepost_ingest::{
    ReadError,
    task::{self, FormatKind, Message, Task},
};
use web_sys::Blob;

use crate::{
    file,
    link::{Binary, Link, LinkError},
    scope,
    wire::{Order, Reply},
};

/// Past this, the disk and the engine set the pace, and more readers only take memory.
const MOST_READERS: usize = 6;
const BYTES_PER_READER: usize = 16 << 20;

struct Job {
    file: Blob,
    binary: Binary,
    task: Task,
    messages: UnboundedSender<Message>,
}

/// Dropping it ends every reader, whatever it is doing.
pub struct Pool {
    jobs: UnboundedSender<Job>,
    unpackings: UnboundedSender<Job>,
    lanes: Vec<AbortHandle>,
    idle: Rc<Idle>,
    /// Whether its readers outlive a load, as after the warm-up.
    keeps_readers: bool,
}

impl Pool {
    /// Text readers start at once, so that they are ready when a file comes.
    pub fn new() -> Pool {
        let width =
            (scope::global().navigator().hardware_concurrency() as usize).clamp(1, MOST_READERS);
        let (jobs, queue) = unbounded();
        let queue = Rc::new(Mutex::new(queue));
        let idle = Rc::new(Idle { links: RefCell::default(), width });
        idle.start(Binary::Core, width);
        let (unpackings, waiting) = unbounded();
        let lanes = (0..width).map(|_| run_lane(queue.clone(), idle.clone()).boxed_local());
        let start = |lane: LocalBoxFuture<'static, ()>| {
            let (lane, handle) = abortable(lane);
            wasm_bindgen_futures::spawn_local(lane.map(drop));
            handle
        };
        let lanes =
            lanes.chain([unpack_here(waiting, jobs.clone()).boxed_local()]).map(start).collect();
        Pool { jobs, unpackings, lanes, idle, keeps_readers: true }
    }

    pub fn for_one_load(mut self) -> Pool {
        self.keeps_readers = false;
        self
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.lanes.iter().for_each(AbortHandle::abort);
        file::close();
    }
}

impl Readers for Pool {
    type File = Blob;

    fn start(&self, file: &Blob, kind: FormatKind, task: Task) -> UnboundedReceiver<Message> {
        let binary = match kind {
            FormatKind::Text => Binary::Core,
            FormatKind::Arrow => Binary::Arrow,
            FormatKind::Parquet => Binary::Columnar,
            FormatKind::Workbook => Binary::Workbook,
        };
        let (messages, receiver) = unbounded();
        let queue = if matches!(task, Task::Unpack(_)) { &self.unpackings } else { &self.jobs };
        let _ = queue.unbounded_send(Job { file: file.clone(), binary, task, messages });
        receiver
    }

    fn width(&self) -> usize {
        self.idle.width
    }

    fn region(&self) -> Option<String> {
        milepost_model::region_of(&scope::global().navigator().language()?)
    }

    /// Ends the idle readers, so that their memory is free before the lines are built.
    fn dismiss(&self) {
        if !self.keeps_readers {
            self.idle.links.take();
        }
    }
}

/// The readers that have no job.
struct Idle {
    /// Indexed by [`Binary`]. `None` until a reader of that binary has been asked for.
    links: RefCell<[Option<Vec<Link>>; 5]>,
    width: usize,
}

impl Idle {
    fn start(&self, binary: Binary, count: usize) {
        let start = || (0..count).filter_map(|_| Link::start(binary).ok()).collect();
        self.links.borrow_mut()[binary as usize].get_or_insert_with(start);
    }

    /// A large file will keep several busy, so they start while it is still being probed.
    fn take(&self, binary: Binary, file: &Blob) -> Result<Link, LinkError> {
        if matches!(binary, Binary::Arrow | Binary::Columnar) {
            self.start(binary, (file.size() as usize / BYTES_PER_READER).min(self.width));
        }
        let ready = self.links.borrow_mut()[binary as usize].as_mut().and_then(Vec::pop);
        ready.map_or_else(|| Link::start(binary), Ok)
    }

    fn put(&self, binary: Binary, link: Link) {
        self.links.borrow_mut()[binary as usize].get_or_insert_default().push(link);
    }
}

/// Unpacks a workspace's chunks in the engine itself. They need no parsing, so sending them to a
/// reader and back would only add copies.
async fn unpack_here(mut waiting: UnboundedReceiver<Job>, readers: UnboundedSender<Job>) {
    while let Some(job) = waiting.next().await {
        let send = &mut |message| _ = job.messages.unbounded_send(message);
        if !job.messages.is_closed()
            && !task::perform_minimal(&job.task, &file::open(job.file.clone()), send).await
        {
            let _ = readers.unbounded_send(job);
        }
    }
}

async fn run_lane(queue: Rc<Mutex<UnboundedReceiver<Job>>>, idle: Rc<Idle>) {
    loop {
        let Some(job) = queue.lock().await.next().await else { return };
        let mut next = (!job.messages.is_closed()).then_some(job.binary);
        while let Some(binary) = next {
            next = run(&idle, binary, &job).await.unwrap_or_else(|cause| {
                let _ = job.messages.unbounded_send(Message::Failed(ReadError::from(cause)));
                None
            });
        }
    }
}

/// Runs a job on one reader. If that binary can't read the file, returns the one that can.
async fn run(idle: &Idle, binary: Binary, job: &Job) -> Result<Option<Binary>, LinkError> {
    let mut link = idle.take(binary, &job.file)?;
    link.send(&Order::Read(job.task.clone()), &job.file).await?;
    while let Reply::Read(message) = link.receive().await? {
        let is_last = !matches!(message, Message::Segment { .. });
        let is_wanted = job.messages.unbounded_send(message).is_ok();
        if is_last || !is_wanted {
            if is_last {
                idle.put(binary, link);
            }
            return Ok(None);
        }
    }
    idle.put(binary, link);
    Ok(Some(Binary::Text))
}
