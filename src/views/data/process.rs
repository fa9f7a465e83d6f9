//! The process editor: the milestones in order, and what each status means.

use leptos::prelude::*;
use milepost_model::{
    MAX_MILESTONES, Meaning, Milestone, MilestoneKey, Process, Settings, inventory::StatusCount,
};
use milepost_words::{self as words, labels, page::format};

use super::parts::{card_top, menu, note, only_if, question_card};
use crate::{
    controls::{
        Icon, button, div, focus_soon, icon_button, keyed, live, span, swatch,
        table::{cell, clipped, row, table},
        when,
    },
    state::app,
};

type Draft = RwSignal<Process>;

/// With a `question`, the card asks it, and the proposal can be accepted as it is.
pub fn card(question: Option<AnyView>) -> AnyView {
    let in_force = Memo::new(|_| app().inventory.read().process.clone());
    let draft = super::unapplied::resumed("process".to_owned(), in_force, in_force.get_untracked());
    Effect::watch(move || in_force.get(), move |process, _, _| draft.set(process.clone()), false);
    let statuses = Memo::new(|_| app().inventory.read().statuses.clone());
    let asked = question.is_some();
    let is_edited = move || draft.read() != *in_force.read();
    let actions = move || {
        let settings = Settings { process: Some(draft.get()), ..Settings::default() };
        let fault = match settings.check() {
            Err(error) => Some(words::page::process::invalid(&error)),
            Ok(()) => draft
                .read()
                .milestones
                .is_empty()
                .then(|| words::page::process::NEEDS_A_MILESTONE.to_owned()),
        };
        let apply = move || {
            focus_soon("#process".to_owned());
            app().edit_settings(|settings| {
                settings.process = Some(choices_in(draft.get_untracked()))
            });
        };
        let discard = move || {
            focus_soon("#process".to_owned());
            draft.set(in_force.get_untracked());
        };
        let label = if asked { words::page::process::ACCEPT } else { words::page::common::APPLY };
        let parts = vec![
            only_if(fault.is_none(), || button("button primary", label, apply)),
            only_if(is_edited(), || button("button", words::page::common::DISCARD, discard)),
            span("warn", &fault.unwrap_or_default()),
        ];
        div("row", parts)
    };
    let editors = vec![
        milestones(draft),
        live(move || {
            only_if(!statuses.read().is_empty(), || status_table(draft, &statuses.read()))
        }),
    ];
    let about = words::page::process::ABOUT;
    let body = vec![
        only_if(!asked, || card_top(words::page::process::TITLE, note(about), Vec::new())),
        div("process", editors),
        when(move || asked || is_edited(), move || div("pending", vec![live(actions)])),
    ];
    let class = if asked { "stack" } else { "card stack" };
    let card = view! { <section class=class id="process" tabindex="-1" aria-label=words::page::process::TITLE.as_str()>{body}</section> };
    match question {
        Some(cause) => question_card(words::page::process::QUESTION, cause, vec![card.into_any()]),
        None => card.into_any(),
    }
}

/// Leaves out the statuses that Milepost itself found no use for. "Shipped" is ignored while no
/// file dates it, and must count as soon as one does.
fn choices_in(mut process: Process) -> Process {
    let inventory = app().inventory.read_untracked();
    let chosen = inventory.settings.process.as_ref();
    for StatusCount { status, meaning, .. } in &inventory.statuses {
        let is_automatic = process.statuses.get(status) == meaning.as_ref()
            && !chosen.is_some_and(|chosen| chosen.statuses.contains_key(status));
        if is_automatic && matches!(meaning, Some(Meaning::Ignore | Meaning::Closed)) {
            process.statuses.remove(status);
        }
    }
    process
}

fn milestones(draft: Draft) -> AnyView {
    let keys = move || draft.read().milestones.iter().map(|m| m.key.clone()).collect();
    let left_out = move || {
        let restore = |key: MilestoneKey| {
            let label =
                words::page::process::put_back(&format::title(words::terms::milestone(&key)));
            button("link", &label, move || drop(add(&mut draft.write(), &key)))
        };
        let has_room = draft.read().milestones.len() < MAX_MILESTONES;
        div("row", draft.get().left_out.into_iter().filter(|_| has_room).map(restore).collect())
    };
    let name = RwSignal::new(String::new());
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if add(&mut draft.write(), name.get_untracked().trim()).is_some() {
            name.set(String::new());
        }
    };
    let roles = when(move || draft.read().milestones.len() > 1, move || roles(draft));
    let is_full = move || draft.read().milestones.len() >= MAX_MILESTONES;
    view! {
        <div class="stack">
            <ol class="milestones" aria-label=words::page::process::MILESTONES.as_str()>{keyed(keys, move |key| milestone(draft, key))}</ol>
            <form class="add-milestone" on:submit=submit>
                <input
                    type="text"
                    aria-label=words::page::process::NEW_MILESTONE_NAME.as_str()
                    placeholder=move || if is_full() { words::page::process::NO_ROOM.as_str() } else { words::page::process::NEW_MILESTONE.as_str() }
                    disabled=is_full
                    bind:value=name
                />
                <button class="button" disabled=is_full>{words::page::process::ADD.as_str()}</button>
            </form>
            {live(left_out)}
            {roles}
        </div>
    }
    .into_any()
}

/// Which milestones mean shipped and delivered.
fn roles(draft: Draft) -> AnyView {
    type Field = fn(&mut Process) -> &mut Option<MilestoneKey>;
    type Find = fn(&Process, &[Milestone]) -> Option<usize>;
    let role = move |label, field: Field, find: Find| {
        let options = move || {
            let (mut process, inventory) = (draft.get(), app().inventory.get());
            let chosen = field(&mut process).take();
            // While the process is in question, it isn't known which milestones the files have.
            let is_used = |it: &Milestone| {
                inventory.milestones.is_empty()
                    || inventory.milestones.iter().any(|used| used.key == it.key)
            };
            let used: Vec<_> =
                process.milestones.iter().filter(|it| is_used(it)).cloned().collect();
            let found = find(&process, &used).map(|at| labels::milestone(&inventory, &used[at]));
            let mut options = vec![(None, words::page::process::automatic(found.as_deref()))];
            options.extend(
                used.iter()
                    .skip(1)
                    .map(|it| (Some(it.key.clone()), labels::milestone(&inventory, it))),
            );
            let chosen = chosen.filter(|key| used.iter().skip(1).any(|it| it.key == *key));
            (options, chosen)
        };
        menu(label, false, options, move |key| *field(&mut draft.write()) = key)
    };
    div(
        "stack milestone-roles",
        vec![
            role(
                words::page::process::SHIPPED_AT,
                |process| &mut process.shipped,
                Process::shipped_among,
            ),
            role(
                words::page::process::DELIVERED_AT,
                |process| &mut process.delivered,
                Process::delivered_among,
            ),
            note(words::page::process::DELIVERED_NOTE),
        ],
    )
}

fn milestone(draft: Draft, key: MilestoneKey) -> AnyView {
    let key = StoredValue::new(key);
    let place = move || draft.read().milestones.iter().position(|m| m.key == *key.read_value());
    let name = move || {
        let name = |at: usize| {
            labels::milestone_name(&app().inventory.read(), &draft.read().milestones[at]).to_owned()
        };
        place().map(name).unwrap_or_default()
    };
    let rename = move |event| {
        if let Some(at) = untrack(place) {
            draft.write().milestones[at].name = event_target_value(&event).trim().to_owned();
        }
    };
    let shift = move |step: isize| {
        let Some(from) = untrack(place) else { return };
        let to = from.saturating_add_signed(step).min(draft.read_untracked().milestones.len() - 1);
        draft.write().milestones.swap(from, to);
        let button = if step < 0 { 1 } else { 2 };
        focus_soon(format!(".milestones li:nth-of-type({}) button:nth-of-type({button})", to + 1));
    };
    let drop_it = move || {
        let statuses = app().inventory.read_untracked().statuses.clone();
        remove(&mut draft.write(), &key.get_value(), &statuses);
        focus_soon(".add-milestone input".to_owned());
    };
    // A milestone keeps the colour that the charts give it, and has none while no file has it.
    let tone = move || {
        let inventory = app().inventory.read();
        let index = inventory.milestones.iter().position(|m| m.key == *key.read_value());
        let index = if inventory.questions.is_empty() { index } else { place() };
        swatch(&index.map_or("unused".to_owned(), |index| format!("m{index}")))
    };
    let first = untrack(name);
    let buttons = vec![
        icon_button(Icon::Up, &words::page::process::move_earlier(&first), move || shift(-1)),
        icon_button(Icon::Down, &words::page::process::move_later(&first), move || shift(1)),
        icon_button(Icon::Close, &words::page::common::remove(&first), drop_it),
    ];
    let typed = NodeRef::<leptos::html::Input>::new();
    // Writing back what was just typed would eat a space, or translate "ship" on its way to "shipment".
    Effect::new(move || {
        let (Some(input), Some(at)) = (typed.get(), place()) else { return };
        if input.value().trim() != draft.read().milestones[at].name {
            input.set_value(&name());
        }
    });
    view! {
        <li>
            {live(tone)}
            <input type="text" node_ref=typed aria-label=words::page::process::name_of(&first) on:input=rename />
            {buttons}
        </li>
    }
    .into_any()
}

/// Adds a milestone at the end unless it is there, and gives its key.
fn add(process: &mut Process, name: &str) -> Option<MilestoneKey> {
    let key = Milestone::key_for(name);
    if let Some(same) = process.milestones.iter().find(|m| m.key == key || m.name == name) {
        return Some(same.key.clone());
    }
    if key.is_empty() || process.milestones.len() >= MAX_MILESTONES {
        return None;
    }
    process.left_out.remove(&key);
    process.milestones.push(Milestone { key: key.clone(), name: name.to_owned() });
    Some(key)
}

fn remove(process: &mut Process, key: &str, statuses: &[StatusCount]) {
    for status in statuses {
        if meaning(process, status) == Some(Meaning::Milestone(key.into())) {
            process.statuses.insert(status.status.clone(), Meaning::Ignore);
        }
    }
    process.milestones.retain(|milestone| milestone.key != key);
    process.left_out.insert(key.into());
}

fn meaning(process: &Process, status: &StatusCount) -> Option<Meaning> {
    match process.statuses.get(&status.status).or(status.meaning.as_ref())? {
        Meaning::Milestone(key) if process.milestones.iter().all(|m| m.key != *key) => {
            Some(Meaning::Ignore)
        }
        meaning => Some(meaning.clone()),
    }
}

#[derive(PartialEq)]
enum Choice {
    Means(Meaning),
    NewMilestone,
    Unknown,
}

fn status_table(draft: Draft, statuses: &[StatusCount]) -> AnyView {
    let all: u64 = statuses.iter().map(|status| status.rows).sum();
    let status_row = |status: &StatusCount| {
        let written = if status.status.is_empty() {
            words::page::process::EMPTY_STATUS.as_str()
        } else {
            &status.status
        };
        let name = only_if(status.name.is_some(), || {
            clipped("muted", status.name.as_deref().unwrap_or(""))
        });
        let cells = vec![
            cell("number", span("", &words::count(status.rows))),
            cell("number muted share", span("", &format::percent(status.rows, all))),
            cell("role", meaning_menu(draft, status.clone(), written)),
        ];
        row("", div("status-name", vec![clipped("", written), name]), cells)
    };
    let headings: [(_, &str); _] = [
        ("", words::page::process::STATUS),
        ("number", words::page::process::ROWS),
        ("number share", words::page::process::SHARE),
        ("", words::page::process::MEANS),
    ];
    table(words::page::process::STATUSES, &headings, statuses.iter().map(status_row).collect())
}

fn meaning_menu(draft: Draft, status: StatusCount, written: &str) -> AnyView {
    let status = StoredValue::new(status);
    let own_name = move || status.with_value(|s| s.name.clone().unwrap_or(s.status.clone()));
    let options = move || {
        let process = draft.read();
        let chosen = meaning(&process, &status.read_value()).map_or(Choice::Unknown, Choice::Means);
        let step = |m: &Milestone| {
            (
                Choice::Means(Meaning::Milestone(m.key.clone())),
                labels::milestone(&app().inventory.read(), m),
            )
        };
        let key = Milestone::key_for(&own_name());
        let is_new = !key.is_empty() && process.milestones.iter().all(|m| m.key != key);
        let others = [
            (Choice::Means(Meaning::Cancel), words::page::process::MEANS_CANCELLED, true),
            (Choice::Means(Meaning::Closed), words::page::process::MEANS_CLOSED, true),
            (Choice::Means(Meaning::Ignore), words::page::process::MEANS_NOTHING, true),
            (
                Choice::NewMilestone,
                words::page::process::MEANS_NEW_MILESTONE,
                is_new && process.milestones.len() < MAX_MILESTONES,
            ),
            (Choice::Unknown, words::page::process::MEANING_UNKNOWN, chosen == Choice::Unknown),
        ];
        let others =
            others.into_iter().filter(|other| other.2).map(|other| (other.0, other.1.to_owned()));
        (process.milestones.iter().map(step).chain(others).collect(), chosen)
    };
    let pick = move |choice| {
        let mut process = draft.write();
        let meaning = match choice {
            Choice::Means(meaning) => Some(meaning),
            Choice::NewMilestone => add(&mut process, &own_name()).map(Meaning::Milestone),
            Choice::Unknown => None,
        };
        process.statuses.extend(meaning.map(|meaning| (status.get_value().status, meaning)));
    };
    menu(&words::page::process::meaning_of(written), true, options, pick)
}
