//! Brings the data back when the engine dies, by reading the same files again.

use leptos::{prelude::*, task::spawn_local};
use milepost_model::{
    Query, Settings,
    inventory::Inventory,
    protocol::{Request, Response},
    query::Tab,
};
use milepost_words as words;

use super::{
    Progress, app,
    loads::{LOADS, Load, RELOADING, RESTARTS, added},
    reports, waiting,
};
use crate::browser::worker::Stopped;

const MOST_RESTARTS: u32 = 2;

pub(super) fn engine_stopped(Stopped { reason, had_started }: Stopped) {
    let cause = reason.cause();
    let app = app();
    reports::forget_request();

    let restarts = RESTARTS.replace(RESTARTS.get() + 1);
    let recoverable = LOADS.with_borrow(|loads| !loads.is_empty());
    if !recoverable || !had_started || restarts >= MOST_RESTARTS {
        let title = if had_started {
            words::page::loading::ENGINE_STOPPED
        } else {
            words::page::loading::ENGINE_NOT_STARTED
        };
        app.notify(title, &words::page::loading::nothing_is_loaded(&cause));
        LOADS.take();
        RESTARTS.set(0);
        app.load_failed.set(true);
        return finish(Inventory::default());
    }
    let text = words::page::loading::files_are_read_again(&cause);
    app.notify(words::page::loading::ENGINE_RESTARTED, &text);
    if restarts > 0 {
        // The view itself may be what stops the engine.
        app.replace_query(Query { tab: Tab::Data, ..Query::default() });
    }
    app.pending_changes.set(1);
    RELOADING.set(true);
    let settings = app.inventory.read_untracked().settings.clone();
    spawn_local(async move { finish(reload(settings).await) });
}

fn finish(inventory: Inventory) {
    let app = app();
    app.accept_inventory(inventory);
    app.progress.set(None);
    app.pending_changes.set(0);
    RELOADING.set(false);
    app.refresh();
}

/// Repeats every load. Their record is replaced only at the end, so that it is still whole if the
/// engine stops again meanwhile.
async fn reload(settings: Settings) -> Inventory {
    let kept = LOADS.with_borrow(|loads| {
        loads.iter().map(|b| (b.source.clone(), b.files.clone())).collect::<Vec<_>>()
    });
    let mut inventory = replay(Request::Apply(settings), &[]).await.unwrap_or_default();
    let mut loads = Vec::new();
    for (source, wanted) in kept {
        let Some(loaded) = replay(source.request(Vec::new()), &source.files()).await else {
            continue;
        };
        let (files, unwanted): (Vec<_>, _) = added(&inventory, &loaded)
            .into_iter()
            .partition(|(_, name)| wanted.iter().any(|(_, kept)| kept == name));
        inventory = loaded;
        for (id, _) in unwanted {
            inventory = replay(Request::Remove(id), &[]).await.unwrap_or(inventory);
        }
        loads.push(Load { source, files });
    }
    LOADS.set(loads);
    inventory
}

/// Never finishes if the engine stops again.
async fn replay(request: Request, files: &[web_sys::File]) -> Option<Inventory> {
    let on_progress =
        |label, done| app().progress.set(Some(Progress { label, done, cancellable: false }));
    match waiting::answer(request, files, on_progress).await.0 {
        Response::Changed { inventory, failures } => {
            for failure in failures {
                app().notify(
                    &words::page::loading::file_not_loaded(&words::messages::failure_subject(
                        &failure,
                    )),
                    &words::messages::failure_cause(&failure),
                );
            }
            Some(*inventory)
        }
        Response::Failed(cause) => {
            app().notify(
                words::page::loading::RELOAD_INCOMPLETE,
                &words::messages::request_error(&cause),
            );
            None
        }
        _ => None,
    }
}
