//! Which step is measured, in what unit, and against what targets.

use leptos::prelude::*;
use milepost_model::{
    MilestoneKey, Query, Target, inventory::Inventory, query::LagUnit, report::lags::Step,
};
use milepost_words::{self as words, labels};

use super::calendar;
use crate::{
    controls::{Popover, div, paragraph, query, span},
    state::app,
};

fn last_milestone(inventory: &Inventory) -> usize {
    inventory.milestones.len().saturating_sub(1)
}

fn chosen_step(query: &Query, inventory: &Inventory) -> Step {
    let index = |key: &Option<MilestoneKey>| {
        inventory.milestones.iter().position(|m| Some(&m.key) == key.as_ref())
    };
    Step {
        from: index(&query.lag.from).unwrap_or(0),
        to: index(&query.lag.to).unwrap_or(last_milestone(inventory)),
    }
}

/// The first and last milestones are stored as `None`, so the query still runs from end to end
/// after the process is edited.
pub fn choose_step(query: &mut Query, inventory: &Inventory, step: Step) {
    if step != chosen_step(query, inventory) {
        let key = |index: usize| inventory.milestones.get(index).map(|m| m.key.clone());
        query.lag.from = key(step.from).filter(|_| step.from > 0);
        query.lag.to = key(step.to).filter(|_| step.to < last_milestone(inventory));
    }
}

pub fn toolbar() -> AnyView {
    let from = query::select(words::page::lags::FROM, |options| {
        let inventory = app().inventory.get();
        for from in 0..last_milestone(&inventory) {
            options.add(&labels::milestone(&inventory, &inventory.milestones[from]), &|query| {
                let to = chosen_step(query, &inventory).to.max(from + 1);
                choose_step(query, &inventory, Step { from, to });
            });
        }
    });
    let to = query::select(words::page::lags::TO, |options| {
        let inventory = app().inventory.get();
        for to in 1..inventory.milestones.len() {
            options.add(&labels::milestone(&inventory, &inventory.milestones[to]), &|query| {
                let from = chosen_step(query, &inventory).from.min(to - 1);
                choose_step(query, &inventory, Step { from, to });
            });
        }
    });
    let unit = query::segmented(words::page::lags::UNIT, |options| {
        options
            .add(&words::page::lags::unit(LagUnit::Days), &|query| query.lag.unit = LagUnit::Days);
        options.add(&words::page::lags::unit(LagUnit::WorkingDays), &|query| {
            query.lag.unit = LagUnit::WorkingDays
        });
        if app().inventory.read().has_times {
            options.add(&words::page::lags::unit(LagUnit::Hours), &|query| {
                query.lag.unit = LagUnit::Hours
            });
        }
    });
    let targets =
        view! { <Popover label=words::page::lags::TARGETS>{untrack(targets)}</Popover> }.into_any();
    div("row toolbar", vec![from, to, unit, calendar::calendar_button(), targets])
}

/// A target field for each pair of neighbouring milestones, the whole process and the chosen step.
fn targets() -> AnyView {
    let (inventory, query) = (app().inventory.get(), app().query.get());
    let last = last_milestone(&inventory);
    let mut steps: Vec<_> = (0..last).map(|from| Step { from, to: from + 1 }).collect();
    for step in [Step { from: 0, to: last }, chosen_step(&query, &inventory)] {
        if step.from < step.to && !steps.contains(&step) {
            steps.push(step);
        }
    }
    let unit = query.lag.unit;
    let help = words::page::lags::targets_help(unit);
    let fields = steps.into_iter().map(|step| target_field(&inventory, step, unit));
    [paragraph("muted", &help)].into_iter().chain(fields).collect::<Vec<_>>().into_any()
}

/// Says that a step has a target, where it has none in the unit on screen.
pub fn target_in_other_unit(inventory: &Inventory, step: Step, unit: LagUnit) -> Option<String> {
    let (from, to) =
        (&inventory.milestones.get(step.from)?.key, &inventory.milestones.get(step.to)?.key);
    let mut targets =
        inventory.settings.targets.iter().filter(|it| (&it.from, &it.to) == (from, to));
    let other = targets.clone().next().filter(|_| targets.all(|it| it.unit != unit))?;
    Some(words::page::lags::target_in_other_unit(other.limit, other.unit))
}

fn target_field(inventory: &Inventory, step: Step, unit: LagUnit) -> AnyView {
    let [from, to] = [step.from, step.to].map(|index| inventory.milestones[index].clone());
    let [first, last] = [&from, &to].map(|it| labels::milestone(inventory, it));
    let name = words::page::common::step(&first, &last);
    let target = Target { from: from.key, to: to.key, unit, limit: 0 };
    let same = |a: &Target, b: &Target| (&a.from, &a.to, a.unit) == (&b.from, &b.to, b.unit);
    let limit =
        inventory.settings.targets.iter().find(|kept| same(kept, &target)).map(|kept| kept.limit);
    let other = target_in_other_unit(inventory, step, unit);
    let change = move |event: web_sys::Event| {
        let field: web_sys::HtmlInputElement = event_target(&event);
        if field.report_validity() {
            let limit = (!field.value().is_empty()).then(|| field.value_as_number() as u32);
            app().edit_settings(|settings| {
                settings.targets.retain(|kept| !same(kept, &target));
                settings.targets.extend(limit.map(|limit| Target { limit, ..target.clone() }));
            });
        }
    };
    view! {
        <label class="target">
            {span("clip", &name)}
            <input type="number" min="0" max="99999" placeholder=words::page::lags::NO_TARGET.as_str() value=limit on:change=change />
        </label>
        {other.map(|other| paragraph("muted", &other))}
    }
    .into_any()
}
