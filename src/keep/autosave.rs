//! Writes this tab's changes to the browser's store as they are made.

use std::{
    cell::Cell,
    sync::{Arc, OnceLock},
};

use leptos::{prelude::*, task::spawn_local};
use milepost_model::{Query, fragment, inventory::Inventory, protocol::Request};
use milepost_words as words;

use super::store::{self, Outcome, Revision};
use crate::state::{
    app,
    waiting::{self, SaveError},
};

#[derive(Clone, PartialEq)]
pub enum Status {
    Off,
    Opening,
    Erasing,
    /// This tab's changes are written as they are made.
    Writing,
    Kept,
    /// The last write failed, for this cause. The next change tries again.
    Failed(SaveError),
    /// Something is kept that this tab leaves alone, for this reason.
    Apart(PauseReason),
}

#[derive(Clone, Copy, PartialEq)]
pub enum PauseReason {
    NotOpen,
    ChangedByAnotherTab,
    EngineStopped,
    LinkHasOtherSettings,
}

/// How far the store is behind this tab.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lag {
    None,
    View,
    Data,
}

thread_local! {
    pub static SEEN: Cell<Option<Revision>> = const { Cell::new(None) };
    static LAG: Cell<Lag> = const { Cell::new(Lag::None) };
    /// The number of the writer at work, if any. One that finds another number has been dismissed.
    static WRITER: Cell<Option<u32>> = const { Cell::new(None) };
    static WRITERS: Cell<u32> = const { Cell::new(0) };
}

pub fn status() -> RwSignal<Status> {
    static STATUS: OnceLock<RwSignal<Status>> = OnceLock::new();
    *STATUS.get_or_init(|| RwSignal::new(Status::Off))
}

fn is_following() -> bool {
    matches!(status().get_untracked(), Status::Writing | Status::Kept | Status::Failed(_))
}

/// Must run under the page's root.
pub fn start() {
    let status = status();
    Effect::new(move |before: Option<Arc<Inventory>>| {
        let now = app().inventory.get();
        let before = before.unwrap_or_default();
        let ids = |inventory: &Inventory| inventory.files.iter().map(|f| f.id).collect::<Vec<_>>();
        let is_reopened = status.get_untracked() == Status::Opening && now.arrival.view.is_some();
        if is_reopened {
            status.set(Status::Kept);
        }
        if now.files.is_empty() {
            stand_apart(PauseReason::NotOpen);
        } else if !(is_reopened && before.files.is_empty())
            && (ids(&before) != ids(&now) || before.settings != now.settings)
        {
            fall_behind(Lag::Data);
        }
        now
    });
    Effect::new(|| {
        app().query.track();
        fall_behind(Lag::View);
    });
}

/// Stops writing, so that what is kept stays as it is.
pub fn stand_apart(reason: PauseReason) {
    if is_following() {
        WRITER.set(None);
        status().set(Status::Apart(reason));
        // The first write may or may not have been made.
        spawn_local(async move {
            let is_absent = !matches!(store::read().await, Ok(Some(_)));
            if is_absent && status().get_untracked() == Status::Apart(reason) {
                forget();
            }
        });
    }
}

pub fn begin() {
    // Asks the browser not to evict the store when space is short. Plain HTTP has no way to ask.
    if window().is_secure_context() {
        drop(window().navigator().storage().persist());
    }
    status().set(Status::Writing);
    fall_behind(Lag::Data);
}

/// Keeps this tab's state in place of whatever is there.
pub fn take_over() {
    spawn_local(async {
        SEEN.set(store::read().await.ok().flatten().map(|kept| kept.revision));
        begin();
    });
}

pub fn erase() {
    let was_stored = SEEN.get().is_some() || matches!(status().get_untracked(), Status::Apart(_));
    WRITER.set(None);
    status().set(Status::Erasing);
    spawn_local(async move {
        match store::erase().await {
            Err(error) if was_stored => {
                status().set(Status::Apart(PauseReason::NotOpen));
                app().notify(words::page::keeping::NOT_ERASED, &error.cause());
            }
            _ => forget(),
        }
    });
}

fn forget() {
    SEEN.set(None);
    status().set(Status::Off);
}

fn fall_behind(lag: Lag) {
    if !is_following() {
        return;
    }
    LAG.set(LAG.get().max(lag));
    // A new view is no reason to try again with all the data.
    if lag == Lag::View && matches!(status().get_untracked(), Status::Failed(_)) {
        return;
    }
    if lag == Lag::Data {
        status().set(Status::Writing);
    }
    if WRITER.get().is_none() {
        WRITERS.set(WRITERS.get() + 1);
        WRITER.set(Some(WRITERS.get()));
        spawn_local(write(WRITERS.get()));
    }
}

async fn write(writer: u32) {
    let (app, is_dismissed) = (app(), || WRITER.get() != Some(writer));
    let ending = loop {
        // Charts come first.
        app.at_rest().await;
        if is_dismissed() {
            return;
        } else if untrack(|| app.has_questions()) {
            break Status::Writing;
        }
        let workspace = match LAG.replace(Lag::None) {
            Lag::None => break Status::Kept,
            Lag::View => Ok(None),
            Lag::Data => {
                let packed = waiting::packed(Request::Save(Query::default()), &[]).await;
                packed.map(|(blob, _)| Some(blob))
            }
        };
        if is_dismissed() {
            return;
        }
        let view = fragment::write(&app.query.read_untracked());
        let outcome = async { Ok(store::write(SEEN.get(), workspace?, view).await?) }.await;
        match outcome {
            _ if is_dismissed() => return,
            Ok(Outcome::Written(revision)) => SEEN.set(Some(revision)),
            Ok(Outcome::Outrun) => break Status::Apart(PauseReason::ChangedByAnotherTab),
            Ok(Outcome::Erased) => {
                forget();
                break Status::Off;
            }
            Err(error) => {
                LAG.set(Lag::Data);
                break Status::Failed(error);
            }
        }
    };
    WRITER.set(None);
    status().set(ending);
}
