//! Reads a workspace's rows behind the charts that its stored lines gave.

use std::pin::{Pin, pin};

use futures::{
    StreamExt,
    future::{Either, maybe_done, select},
};
use gloo_timers::future::TimeoutFuture;
use milepost_engine::{Preview, ProbedFiles, QueryError, Session};
use milepost_model::{
    failure::RequestError,
    protocol::{Response, UNASKED},
};
use web_sys::Blob;

use crate::{
    asking::{self, Requests},
    pool::Pool,
    side_work,
};

/// Reading would slow down the first charts, so it waits for a lull this long.
const LULL_MS: u32 = 120;

pub struct Opening {
    pub preview: Preview<Blob>,
    pub probed: ProbedFiles<Blob>,
    pub pool: Pool,
}

impl Opening {
    /// Answers what it can meanwhile. Any other request waits, and so do those behind it.
    pub async fn finish(self, session: &mut Session<Blob>, requests: &mut Requests) {
        let Opening { preview, probed, pool } = self;
        let mut put_off = Vec::new();
        while answer(&preview, requests, &mut put_off, pin!(TimeoutFuture::new(LULL_MS))).await {}
        let additions = {
            let mut reading = pin!(maybe_done(session.read_new(&pool, probed, &[], &|_, _| {})));
            while answer(&preview, requests, &mut put_off, reading.as_mut()).await {}
            reading.as_mut().await;
            reading.take_output().expect("awaited")
        };
        // The stored lines go first, so that two snapshots are never in memory together.
        drop((preview, pool));
        let failures = session.add(additions);
        if !failures.is_empty() {
            let inventory = session.inventory().into();
            asking::respond(UNASKED, Response::Changed { inventory, failures });
        }
        put_off.into_iter().for_each(|id| asking::respond(id, Response::Cancelled));
    }
}

/// Whether a request came before `until` ended, and was dealt with. Side work needs the rows, and
/// mustn't hold up the requests behind it, so its id is added to `put_off`.
async fn answer(
    preview: &Preview<Blob>,
    requests: &mut Requests,
    put_off: &mut Vec<u32>,
    until: Pin<&mut dyn Future<Output = ()>>,
) -> bool {
    let Either::Left((Some((request, ..)), _)) =
        select(Pin::new(&mut *requests).peek(), until).await
    else {
        return false;
    };
    if side_work::is_asked_by(&request.body) {
        put_off.push(request.id);
        return requests.next().await.is_some();
    }
    let Some(response) = asking::from_lines(preview.viewer(), &request.body) else { return false };
    if matches!(response, Response::Failed(RequestError::Query(QueryError::RowsUnread))) {
        return false;
    }
    asking::respond(request.id, response);
    requests.next().await.is_some()
}
