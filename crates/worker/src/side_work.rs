//! The findings and the forecast, which follow the charts and give way to any later request.

use std::{
    pin::{Pin, pin},
    task::{Context, Poll, Waker},
};

use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::Date;
use milepost_engine::{QueryError, Viewer};
use milepost_model::protocol::{Request, Response};

use crate::asking::Requests;

/// How long it works before it looks for a request. A timer takes up to 4 ms, in which it rests.
const TURN_MS: f64 = 30.0;

pub fn is_asked_by(request: &Request) -> bool {
    matches!(request, Request::Causes(_) | Request::Forecast { .. })
}

/// `Cancelled` if another request comes first. The page asks again if it still wants the answer.
pub async fn answer(
    viewer: Result<Viewer<'_>, QueryError>,
    request: &Request,
    requests: &mut Requests,
) -> Response {
    let mut work = pin!(work(viewer, request));
    loop {
        // A message only arrives between tasks, so a mere await wouldn't let one in.
        if let Either::Left(_) =
            select(Pin::new(&mut *requests).peek(), TimeoutFuture::new(0)).await
        {
            return Response::Cancelled;
        }
        let start = Date::now();
        while (0.0..TURN_MS).contains(&(Date::now() - start)) {
            if let Poll::Ready(done) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return done.unwrap_or_else(|error| Response::Failed(error.into()));
            }
        }
    }
}

async fn work(
    viewer: Result<Viewer<'_>, QueryError>,
    request: &Request,
) -> Result<Response, QueryError> {
    Ok(match request {
        Request::Causes(query) => Response::Causes(viewer?.causes(query).await?),
        Request::Forecast { query, rows_of, count } => {
            Response::Forecast(viewer?.forecast(query, *rows_of, *count).await?.into())
        }
        _ => Response::Cancelled,
    })
}
