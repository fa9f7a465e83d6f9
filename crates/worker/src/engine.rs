//! The worker that holds the data and answers the page.

use std::{
    cell::Cell,
    pin::{Pin, pin},
};

use futures::{
    StreamExt,
    future::{AbortRegistration, Abortable, Either, select},
};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Date};
use milepost_engine::{Input, Session};
use milepost_model::{
    Day, Settings,
    failure::RequestError,
    protocol::{Envelope, Request, Response, UNASKED},
    sample::NAME as SAMPLE_NAME,
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

use crate::{
    asking::{self, respond},
    download, keeping,
    opening::Opening,
    pack,
    pool::Pool,
    sample, side_work, warm_up,
};

/// Of wasm32's 4 GB, this leaves room for queries, exports and the allocator's gaps.
const MEMORY_LIMIT: u64 = 3_300 << 20;
/// Drawing progress takes processor time from the work.
const PROGRESS_INTERVAL_MS: f64 = 150.0;
const PAUSE_MS: u32 = 700;

pub fn serve() {
    let mut requests = asking::listen();
    respond(UNASKED, Response::Started);
    wasm_bindgen_futures::spawn_local(async move {
        let mut host = Host {
            session: Session::new(today(), Settings::default(), Some(MEMORY_LIMIT)),
            pool: Some(Pool::new()),
            opening: None,
        };
        if let Some(pool) = &host.pool {
            // The first request ends it.
            select(Pin::new(&mut requests).peek(), pin!(warm_up::run(pool))).await;
        }
        while let Some((Envelope { id, body }, files, cancel)) = requests.next().await {
            let answer = if side_work::is_asked_by(&body) {
                let answer = side_work::answer(host.session.viewer(), &body, &mut requests);
                Ok((answer.await, JsValue::UNDEFINED))
            } else {
                host.answer(id, body, &files, cancel).await
            };
            let (response, blob) =
                answer.unwrap_or_else(|cause| (Response::Failed(cause), JsValue::UNDEFINED));
            asking::respond_with(id, response, &blob);
            if let Some(opening) = host.opening.take() {
                opening.finish(&mut host.session, &mut requests).await;
            }
            // New readers would slow down the charts that follow a change, so they wait for a pause.
            if host.pool.is_none()
                && let Either::Right(_) =
                    select(Pin::new(&mut requests).peek(), TimeoutFuture::new(PAUSE_MS)).await
            {
                host.pool = Some(Pool::new());
            }
        }
    });
}

fn today() -> Day {
    let now = Date::new_0();
    Day::from_ymd(now.get_full_year() as i32, now.get_month() + 1, now.get_date())
        .expect("a valid date")
}

struct Host {
    session: Session<Blob>,
    pool: Option<Pool>,
    /// A workspace that the page has been shown, and the session has yet to add.
    opening: Option<Opening>,
}

impl Host {
    async fn answer(
        &mut self,
        id: u32,
        request: Request,
        files: &JsValue,
        cancel: AbortRegistration,
    ) -> Result<(Response, JsValue), RequestError> {
        let told_at = Cell::new(0.0);
        let progress = |label: &str, done: f64| {
            if Date::now() - told_at.get() >= PROGRESS_INTERVAL_MS {
                told_at.set(Date::now());
                respond(id, Response::Progress { label: label.into(), done });
            }
        };
        let viewer = self.session.viewer();
        if let Some(response) = asking::from_lines(viewer.clone(), &request) {
            return Ok((response, JsValue::UNDEFINED));
        }
        let (response, blob) = match request {
            Request::Timeline { query, line } => {
                let line = viewer.and_then(|v| v.timeline(&query, line));
                (Response::Timeline(line?.into()), None)
            }
            Request::Export { query, export, format } => {
                let table = viewer.and_then(|v| v.export(&query, export))?;
                let file_name = format!("{}.{}", table.file_stem, format.extension());
                let blob =
                    download::write(table, format, &|done| progress(&file_name, done)).await?;
                (Response::Exported { file_name }, Some(blob))
            }
            Request::Pack(request) => {
                let (file_name, blob) = pack::write(&self.session, *request).await?;
                (Response::Exported { file_name }, Some(blob))
            }
            Request::Save(view) => {
                let blob = keeping::workspace(&self.session, &view)?;
                (Response::Packed { masked: Vec::new() }, Some(blob))
            }
            Request::Publish { view, chosen } => {
                let (blob, masked) = keeping::site(&self.session, &view, &chosen, files)?;
                (Response::Packed { masked }, Some(blob))
            }
            Request::Script(script) => {
                (Response::Packed { masked: Vec::new() }, Some(download::script(script).await?))
            }
            change => {
                let changed = Abortable::new(self.change(change, files, &progress), cancel).await;
                (changed.unwrap_or(Ok(Response::Cancelled))?, None)
            }
        };
        Ok((response, blob.into()))
    }

    async fn change(
        &mut self,
        request: Request,
        files: &JsValue,
        progress: &dyn Fn(&str, f64),
    ) -> Result<Response, RequestError> {
        let input = |path: String, file: Blob| Input { path, bytes: file.size() as u64, file };
        let mut pool = || self.pool.take().unwrap_or_else(Pool::new).for_one_load();
        let failures = match request {
            Request::Load { paths, remembered } => {
                let inputs = paths
                    .into_iter()
                    .zip(Array::from(files))
                    .map(|(path, file)| input(path, file.unchecked_into()));
                let (session, pool) = (&mut self.session, pool());
                let probed = session.probe(&pool, inputs.collect()).await;
                if let Some(preview) = session.preview(&pool, &probed, progress).await {
                    let inventory = preview.inventory().into();
                    self.opening = Some(Opening { preview, probed, pool });
                    return Ok(Response::Changed { inventory, failures: Vec::new() });
                }
                session.add(session.read_new(&pool, probed, &remembered, progress).await)
            }
            Request::LoadSample(names) => {
                let content = download::blob_of(sample::csv(&names).as_bytes())?;
                let inputs = vec![input(SAMPLE_NAME.into(), content)];
                self.session.load(&pool(), inputs, &[], progress).await
            }
            Request::Amounts { currency } => {
                let pool = pool();
                return Ok(Response::Amounts(
                    self.session.amount_readings(&pool, currency.as_deref()).await,
                ));
            }
            Request::Apply(settings) => self.session.apply(&pool(), settings, progress).await,
            Request::Remove(file) => self
                .session
                .remove(file)
                .map(|()| Vec::new())
                .map_err(|_| RequestError::Overflow)?,
            _ => Vec::new(),
        };
        Ok(Response::Changed { failures, inventory: self.session.inventory().into() })
    }
}
