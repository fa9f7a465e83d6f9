//! The readers of one load.

use std::{cell::RefCell, rc::Rc};

use futures::{
    FutureExt, StreamExt,
    channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded},
    future::{AbortHandle, abortable},
    lock::Mutex,
};
use milepost_engine::Readers;
use milepost_ingest::{
    ReadError,
    task::{FormatKind, Message, Task},
};
use web_sys::Blob;

use crate::{
    link::{Binary, Link},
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
    lanes: Vec<AbortHandle>,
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
        let start_lane = |_| {
            let (lane, handle) = abortable(run_lane(queue.clone(), idle.clone()));
            wasm_bindgen_futures::spawn_local(lane.map(drop));
            handle
        };
        Pool { jobs, lanes: (0..width).map(start_lane).collect() }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.lanes.iter().for_each(AbortHandle::abort);
    }
}

impl Readers for Pool {
    type File = Blob;

    fn start(&self, file: &Blob, kind: FormatKind, task: Task) -> UnboundedReceiver<Message> {
        let binary = match kind {
            FormatKind::Text => Binary::Core,
            FormatKind::Arrow | FormatKind::Parquet => Binary::Columnar,
            FormatKind::Workbook => Binary::Workbook,
        };
        let (messages, receiver) = unbounded();
        let _ = self.jobs.unbounded_send(Job { file: file.clone(), binary, task, messages });
        receiver
    }

    fn width(&self) -> usize {
        self.lanes.len()
    }
}

/// The readers that have no job.
struct Idle {
    /// By binary, once any was asked for.
    links: RefCell<[Option<Vec<Link>>; 4]>,
    width: usize,
}

impl Idle {
    fn start(&self, binary: Binary, count: usize) {
        let start = || (0..count).filter_map(|_| Link::start(binary).ok()).collect();
        self.links.borrow_mut()[binary as usize].get_or_insert_with(start);
    }

    /// A large file will keep several busy, so they start while it is still being probed.
    fn take(&self, binary: Binary, file: &Blob) -> Result<Link, String> {
        if binary == Binary::Columnar {
            self.start(binary, (file.size() as usize / BYTES_PER_READER).min(self.width));
        }
        let ready = self.links.borrow_mut()[binary as usize].as_mut().and_then(Vec::pop);
        ready.map_or_else(|| Link::start(binary), Ok)
    }

    fn put(&self, binary: Binary, link: Link) {
        self.links.borrow_mut()[binary as usize].get_or_insert_default().push(link);
    }
}

async fn run_lane(queue: Rc<Mutex<UnboundedReceiver<Job>>>, idle: Rc<Idle>) {
    loop {
        let Some(job) = queue.lock().await.next().await else { return };
        let mut next = Some(job.binary).filter(|_| !job.messages.is_closed());
        while let Some(binary) = next {
            next = run(&idle, binary, &job).await.unwrap_or_else(|cause| {
                let _ = job.messages.unbounded_send(Message::Failed(ReadError::Crashed(cause)));
                None
            });
        }
    }
}

/// Names the binary that has to do the job instead, if any.
async fn run(idle: &Idle, binary: Binary, job: &Job) -> Result<Option<Binary>, String> {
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
