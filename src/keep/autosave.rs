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
    /// A workspace is kept, but this tab doesn't write to it.
    Paused(PauseReason),
}

#[derive(Clone, Copy, PartialEq)]
pub enum PauseReason {
    NotOpen,
    ChangedByAnotherTab,
    EngineStopped,
    LinkHasOtherSettings,
}

/// What this tab has changed since the last write. Saving the data saves the view too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Unsaved {
    None,
    View,
    Data,
}

thread_local! {
    /// The stored revision that this tab last read or wrote.
pub static KNOWN_REVISION: Cell<Option<Revision>> = const { Cell::new(None) };
    static UNSAVED: Cell<Unsaved> = const { Cell::new(Unsaved::None) };
    /// The number of the running write task, if any. A task that finds another number here stops.
    static ACTIVE_WRITER: Cell<Option<u32>> = const { Cell::new(None) };
    static WRITERS_STARTED: Cell<u32> = const { Cell::new(0) };
}

pub fn status() -> RwSignal<Status> {
    static STATUS: OnceLock<RwSignal<Status>> = OnceLock::new();
    *STATUS.get_or_init(|| RwSignal::new(Status::Off))
}

fn is_saving() -> bool {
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
            pause(PauseReason::NotOpen);
        } else if !(is_reopened && before.files.is_empty())
            && (ids(&before) != ids(&now) || before.settings != now.settings)
        {
            mark_unsaved(Unsaved::Data);
        }
        now
    });
    Effect::new(|| {
        app().query.track();
        mark_unsaved(Unsaved::View);
    });
}

/// Stops writing, so that what is kept stays as it is.
pub fn pause(reason: PauseReason) {
    if is_saving() {
        ACTIVE_WRITER.set(None);
        status().set(Status::Paused(reason));
        // If the first write never happened, nothing is kept and there is nothing to say.
        spawn_local(async move {
            let is_absent = !matches!(store::read().await, Ok(Some(_)));
            if is_absent && status().get_untracked() == Status::Paused(reason) {
                turn_off();
            }
        });
    }
}

pub fn start_saving() {
    // Asks the browser not to evict the store when space is short. Plain HTTP has no way to ask.
    if window().is_secure_context() {
        drop(window().navigator().storage().persist());
    }
    status().set(Status::Writing);
    mark_unsaved(Unsaved::Data);
}

/// Keeps this tab's state in place of whatever is there.
pub fn overwrite() {
    spawn_local(async {
        KNOWN_REVISION.set(store::read().await.ok().flatten().map(|kept| kept.revision));
        start_saving();
    });
}

pub fn erase() {
    let was_stored =
        KNOWN_REVISION.get().is_some() || matches!(status().get_untracked(), Status::Paused(_));
    ACTIVE_WRITER.set(None);
    status().set(Status::Erasing);
    spawn_local(async move {
        match store::erase().await {
            Err(error) if was_stored => {
                status().set(Status::Paused(PauseReason::NotOpen));
                app().notify(words::page::keeping::NOT_ERASED, &error.cause());
            }
            _ => turn_off(),
        }
    });
}

fn turn_off() {
    KNOWN_REVISION.set(None);
    status().set(Status::Off);
}

fn mark_unsaved(unsaved: Unsaved) {
    if !is_saving() {
        return;
    }
    UNSAVED.set(UNSAVED.get().max(unsaved));
    // After a failure, retrying means writing all the data, which a change of view doesn't merit.
    if unsaved == Unsaved::View && matches!(status().get_untracked(), Status::Failed(_)) {
        return;
    }
    if unsaved == Unsaved::Data {
        status().set(Status::Writing);
    }
    if ACTIVE_WRITER.get().is_none() {
        WRITERS_STARTED.set(WRITERS_STARTED.get() + 1);
        ACTIVE_WRITER.set(Some(WRITERS_STARTED.get()));
        spawn_local(write(WRITERS_STARTED.get()));
    }
}

async fn write(writer: u32) {
    let (app, is_superseded) = (app(), || ACTIVE_WRITER.get() != Some(writer));
    let final_status = loop {
        // Packing the workspace would delay the charts, so it waits for them.
        app.until_idle().await;
        if is_superseded() {
            return;
        } else if untrack(|| app.has_questions()) {
            break Status::Writing;
        }
        let workspace = match UNSAVED.replace(Unsaved::None) {
            Unsaved::None => break Status::Kept,
            Unsaved::View => Ok(None),
            Unsaved::Data => {
                let packed = waiting::packed(Request::Save(Query::default()), &[]).await;
                packed.map(|(blob, _)| Some(blob))
            }
        };
        if is_superseded() {
            return;
        }
        let view = fragment::write(&app.query.read_untracked());
        let outcome =
            async { Ok(store::write(KNOWN_REVISION.get(), workspace?, view).await?) }.await;
        match outcome {
            _ if is_superseded() => return,
            Ok(Outcome::Written(revision)) => KNOWN_REVISION.set(Some(revision)),
            Ok(Outcome::Conflict) => break Status::Paused(PauseReason::ChangedByAnotherTab),
            Ok(Outcome::Erased) => {
                turn_off();
                break Status::Off;
            }
            Err(error) => {
                UNSAVED.set(Unsaved::Data);
                break Status::Failed(error);
            }
        }
    };
    ACTIVE_WRITER.set(None);
    status().set(final_status);
}
