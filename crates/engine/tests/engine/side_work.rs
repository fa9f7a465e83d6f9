//! The causes and the forecast can be dropped at any pause, and are then no worse for it.

use std::{
    pin::pin,
    task::{Context, Waker},
};

use futures::executor::block_on;
use milepost_model::report::forecast::RowsOf;

use crate::status_causes::{log, more_holds};

/// Whether the work was over within so many stretches. It is dropped either way.
fn ends_within(stretches: usize, work: impl Future) -> bool {
    let (mut work, mut context) = (pin!(work), Context::from_waker(Waker::noop()));
    (0..stretches).any(|_| work.as_mut().poll(&mut context).is_ready())
}

#[test]
fn a_search_that_was_dropped_again_and_again_finds_the_same() {
    let (app, undisturbed) = (log(more_holds), log(more_holds));
    let viewer = app.session.viewer().unwrap();
    let tries = (1..).take_while(|&count| !ends_within(count, viewer.causes(&app.query))).count();
    assert!(tries > 10, "{tries}");
    let expected = block_on(undisturbed.session.viewer().unwrap().causes(&app.query));
    assert_eq!(block_on(viewer.causes(&app.query)), expected);
    assert_eq!(app.paths(), undisturbed.paths());
    assert!(ends_within(1, viewer.causes(&app.query)));
}

#[test]
fn a_forecast_that_was_dropped_again_and_again_says_the_same() {
    let (app, undisturbed) = (log(more_holds), log(more_holds));
    let forecast = || app.session.viewer().unwrap().forecast(&app.query, RowsOf::Lines, 9);
    let tries = (1..).step_by(3).take_while(|&count| !ends_within(count, forecast())).count();
    assert!(tries > 3, "{tries}");
    let expected = undisturbed.session.viewer().unwrap().forecast(&app.query, RowsOf::Lines, 9);
    assert_eq!(block_on(forecast()), block_on(expected));
}
