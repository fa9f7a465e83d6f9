//! The worker that holds the data and answers the page.

use std::{cell::Cell, pin::pin};

use futures::{
    StreamExt,
    channel::mpsc::unbounded,
    future::{AbortHandle, AbortRegistration, Abortable, Either, select},
};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Date};
use milepost_engine::{Input, Session, export};
use milepost_model::{
    Day, Settings,
    inventory::Failure,
    protocol::{Envelope, Request, Response},
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use crate::{download, keeping, pool::Pool, sample, scope, warm_up, wire};

/// Of wasm32's 4 GB, this leaves room for queries, exports and the allocator's gaps.
const MEMORY_LIMIT: u64 = 3_300 << 20;
/// Drawing progress takes processor time from the work.
const PROGRESS_INTERVAL_MS: f64 = 150.0;
const PAUSE_MS: u32 = 700;

pub fn serve() {
    let (sender, requests) = unbounded();
    let mut cancellable: Vec<AbortHandle> = Vec::new();
    scope::listen(move |message| {
        let request: Envelope<Request> = wire::unpack(&message);
        let (handle, registration) = AbortHandle::new_pair();
        match request.body {
            Request::Cancel => return cancellable.drain(..).for_each(|load| load.abort()),
            Request::Load { .. } | Request::LoadSample | Request::Apply(_) => {
                cancellable.push(handle)
            }
            _ => {}
        }
        let _ = sender.unbounded_send((request, scope::field(&message, "files"), registration));
    });
    respond(0, Response::Started, &JsValue::UNDEFINED);
    wasm_bindgen_futures::spawn_local(async move {
        let mut host = Host {
            session: Session::new(today(), Settings::default(), Some(MEMORY_LIMIT)),
            pool: Some(Pool::new()),
        };
        let mut requests = pin!(requests.peekable());
        if let Some(pool) = &host.pool {
            // The first request ends it.
            select(requests.as_mut().peek(), pin!(warm_up::run(pool))).await;
        }
        while let Some((Envelope { id, body }, files, cancel)) = requests.next().await {
            let answer = host.answer(id, body, &files, cancel).await;
            let (response, blob) =
                answer.unwrap_or_else(|cause| (Response::Failed(cause), JsValue::UNDEFINED));
            respond(id, response, &blob);
            // New readers would slow down the charts that follow a change, so they wait for a pause.
            if host.pool.is_none()
                && let Either::Right(_) =
                    select(requests.as_mut().peek(), TimeoutFuture::new(PAUSE_MS)).await
            {
                host.pool = Some(Pool::new());
            }
        }
    });
}

fn respond(id: u32, body: Response, blob: &JsValue) {
    let (message, transfer) = wire::pack(&Envelope { id, body }, ("blob", blob));
    scope::post(&message, &transfer);
}

fn today() -> Day {
    let now = Date::new_0();
    Day::from_ymd(now.get_full_year() as i32, now.get_month() + 1, now.get_date())
        .expect("a valid date")
}

struct Host {
    session: Session<Blob>,
    pool: Option<Pool>,
}

impl Host {
    async fn answer(
        &mut self,
        id: u32,
        request: Request,
        files: &JsValue,
        cancel: AbortRegistration,
    ) -> Result<(Response, JsValue), String> {
        let told_at = Cell::new(0.0);
        let progress = |label: &str, done: f64| {
            if Date::now() - told_at.get() >= PROGRESS_INTERVAL_MS {
                told_at.set(Date::now());
                respond(id, Response::Progress { label: label.into(), done }, &JsValue::UNDEFINED);
            }
        };
        let viewer = self.session.viewer();
        let response = match request {
            Request::Report { query, groups } => viewer
                .and_then(|v| v.report(&query, groups))
                .map(|report| Response::Report(report.into())),
            Request::Members { query, dimension, search, limit } => viewer
                .and_then(|v| v.members(&query, &dimension, &search, limit))
                .map(Response::Members),
            Request::Lines { query, start, count } => {
                viewer.and_then(|v| v.lines(&query, start, count)).map(Response::Lines)
            }
            Request::Timeline { query, line } => viewer
                .and_then(|v| v.timeline(&query, line))
                .map(|line| Response::Timeline(line.into())),
            Request::Export { query, export, format } => {
                let table = viewer
                    .and_then(|v| v.export(&query, export))
                    .map_err(|error| error.to_string())?;
                let file_name =
                    format!("{}.{}", export::file_stem(&query, export), format.extension());
                let blob =
                    download::write(table, format, &|done| progress(&file_name, done)).await?;
                return Ok((Response::Exported { file_name }, blob.into()));
            }
            Request::Save(view) => {
                let blob = keeping::workspace(&self.session, &view)?;
                return Ok((Response::Packed { masked: Vec::new() }, blob.into()));
            }
            Request::Publish { view, chosen } => {
                let (blob, masked) = keeping::site(&self.session, &view, &chosen, files)?;
                return Ok((Response::Packed { masked }, blob.into()));
            }
            Request::Script(script) => {
                let blob = download::script(script).await?;
                return Ok((Response::Packed { masked: Vec::new() }, blob.into()));
            }
            change => {
                Ok(match Abortable::new(self.change(change, files, &progress), cancel).await {
                    Ok(failures) => Response::Changed {
                        failures: failures?,
                        inventory: self.session.inventory().into(),
                    },
                    Err(_) => Response::Cancelled,
                })
            }
        };
        Ok((response.map_err(|error| error.to_string())?, JsValue::UNDEFINED))
    }

    async fn change(
        &mut self,
        request: Request,
        files: &JsValue,
        progress: &dyn Fn(&str, f64),
    ) -> Result<Vec<Failure>, String> {
        let input = |path: String, file: Blob| Input { path, bytes: file.size() as u64, file };
        let mut pool = || self.pool.take().unwrap_or_else(Pool::new).for_one_load();
        Ok(match request {
            Request::Load { paths, remembered } => {
                let inputs = paths
                    .into_iter()
                    .zip(Array::from(files))
                    .map(|(path, file)| input(path, file.unchecked_into()));
                self.session.load(&pool(), inputs.collect(), &remembered, progress).await
            }
            Request::LoadSample => {
                let inputs =
                    vec![input(sample::NAME.into(), download::blob_of(sample::csv().as_bytes())?)];
                self.session.load(&pool(), inputs, &[], progress).await
            }
            Request::Apply(settings) => self.session.apply(&pool(), settings, progress).await,
            Request::Remove(file) => {
                self.session.remove(file).map(|()| Vec::new()).map_err(|error| error.to_string())?
            }
            _ => Vec::new(),
        })
    }
}
