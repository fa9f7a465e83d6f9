//! Work that follows the charts stops often, so that a host can drop it for something more urgent.
//!
//! Such work is a future that waits for nothing. Each poll does one stretch of it, and a cache only
//! ever gets a finished result, so it may be dropped at any pause.

use std::{
    future::poll_fn,
    pin::pin,
    task::{Context, Poll, Waker},
};

/// Ends a stretch.
pub async fn pause() {
    let mut has_paused = false;
    poll_fn(|context| {
        if std::mem::replace(&mut has_paused, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

/// Does all the stretches of some work, for a caller that has nothing else to do.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    let (mut work, mut context) = (pin!(work), Context::from_waker(Waker::noop()));
    loop {
        if let Poll::Ready(done) = work.as_mut().poll(&mut context) {
            return done;
        }
    }
}
