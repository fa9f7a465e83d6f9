//! A grid of any number of lines, of which only those on screen are in the page.

use std::sync::Arc;

use leptos::{ev, html, prelude::*};
use milepost_model::{
    Query,
    protocol::{Request, Response},
    query::Tab,
    report::lines::{Heading, LinesWindow},
};
use milepost_words as words;
use web_sys::{KeyboardEvent, WheelEvent};

use super::{
    columns::{arrange, formatted, is_number, widen},
    scrolling::{Extent, ROW},
};
use crate::{
    charts::milestone_tone,
    controls::{live, nothing, paragraph, when},
    state::{app, subscribe},
};

/// Rows are fetched in blocks: the one on screen, one before it and two after.
const BLOCK: usize = 50;

#[derive(Clone, Copy)]
struct Grid {
    window: RwSignal<Option<Arc<LinesWindow>>>,
    scroller: NodeRef<html::Div>,
    /// The first row on screen.
    start: RwSignal<usize>,
    /// The row that the keys act on.
    cursor: RwSignal<usize>,
    visible: RwSignal<usize>,
    /// Column widths. They only grow, so that columns don't shift during scrolling.
    widths: RwSignal<Vec<f64>>,
    /// Where the grid itself last put the scroll bar, which is too coarse to read the row from.
    own_offset: StoredValue<i32>,
    /// Wheel movement too small yet to make a row.
    wheel_rest: StoredValue<f64>,
}

pub fn grid(window: RwSignal<Option<Arc<LinesWindow>>>) -> AnyView {
    let grid = Grid {
        window,
        scroller: NodeRef::new(),
        start: RwSignal::new(0),
        cursor: RwSignal::new(0),
        visible: RwSignal::new(0),
        widths: RwSignal::default(),
        own_offset: StoredValue::new(0),
        wheel_rest: StoredValue::new(0.0),
    };
    grid.fetch();
    grid.scroller.on_load(move |scroller| {
        grid.measure();
        // The mark or figure that led here had the focus, and is gone.
        if document().active_element() == document().body().map(Into::into) {
            drop(scroller.focus());
            leptos::prelude::window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
    let listener = window_event_listener(ev::resize, move |_| grid.measure());
    on_cleanup(move || listener.remove());
    let is_empty = move || window.get().is_some_and(|window| window.total.lines == 0);
    view! {
        <div
            class="lines"
            node_ref=grid.scroller
            role="grid"
            tabindex="0"
            aria-label=words::page::orders::GRID.as_str()
            aria-rowcount=move || grid.extent().rows + 1
            aria-activedescendant=move || grid.on_screen().contains(&grid.cursor.get()).then_some("cursor")
            on:scroll=move |_| grid.scrolled()
            on:wheel=move |event| grid.wheel(&event)
            on:keydown=move |event| grid.key(&event)
        >
            <div class="lines-screen" role="rowgroup" style:grid-template-columns=move || grid.columns()>
                {vec![live(move || grid.headings()), live(move || grid.rows())]}
            </div>
            <div class="lines-travel" style:height=move || format!("{}px", grid.extent().travel() as u32) />
        </div>
        {when(is_empty, || paragraph("muted no-lines", words::page::orders::NO_MATCH))}
    }
    .into_any()
}

impl Grid {
    /// Requests rows for the query of the report on screen, rather than the latest query, so that
    /// the rows, their total and the selection's label agree.
    fn fetch(self) {
        let block = Memo::new(move |_| (self.start.get() / BLOCK).saturating_sub(1) * BLOCK);
        let asked = StoredValue::new(None::<Query>);
        let request = move || {
            let query = app()
                .shown
                .get()
                .map(|shown| shown.query.clone())
                .filter(|q| q.tab == Tab::Orders)?;
            if asked.get_value().is_some_and(|asked| asked != query) {
                self.cursor.set(0);
                self.go_to(0);
            }
            asked.set_value(Some(query.clone()));
            Some(Request::Lines { query, start: block.get(), count: 4 * BLOCK })
        };
        subscribe(request, move |response, latest| {
            if let Response::Lines(mut window) = response {
                let inventory = app().inventory.get_untracked();
                arrange(&mut window, &inventory);
                self.widths.update(|widths| widen(widths, &window, &inventory));
                self.window.set(Some(Arc::new(window)));
                self.clamp();
            }
            if latest {
                app().mark_drawn();
            }
        });
    }

    fn extent(self) -> Extent {
        let rows = self.window.get().map_or(0, |window| window.total.lines as usize);
        Extent { rows, visible: self.visible.get() }
    }

    fn on_screen(self) -> std::ops::Range<usize> {
        let (start, extent) = (self.start.get(), self.extent());
        start..extent.rows.min(start + extent.visible + 1)
    }

    fn measure(self) {
        let height = self.scroller.get_untracked().map_or(0, |scroller| scroller.client_height());
        self.visible.set(((f64::from(height) / ROW) as usize).clamp(2, 2 * BLOCK) - 1);
        self.clamp();
    }

    fn clamp(self) {
        let last = untrack(|| self.extent()).last_start();
        if self.start.get_untracked() > last {
            self.go_to(last);
        }
    }

    fn go_to(self, start: usize) {
        let extent = untrack(|| self.extent());
        let start = start.min(extent.last_start());
        self.start.set(start);
        if let Some(scroller) = self.scroller.get_untracked() {
            scroller.set_scroll_top(extent.offset_of(start) as i32);
            self.own_offset.set_value(scroller.scroll_top());
        }
    }

    fn scrolled(self) {
        let Some(offset) = self.scroller.get_untracked().map(|s| s.scroll_top()) else { return };
        if offset != self.own_offset.get_value() {
            self.own_offset.set_value(offset);
            self.start.set(untrack(|| self.extent()).start_at(offset.into()));
        }
    }

    /// Where the scroll bar is compressed, the browser's own scrolling would skip rows.
    fn wheel(self, event: &WheelEvent) {
        let upright = event.delta_y().abs() > event.delta_x().abs()
            && !event.shift_key()
            && !event.ctrl_key();
        if upright && untrack(|| self.extent()).is_compressed() {
            event.prevent_default();
            let per_row = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { ROW } else { 1.0 };
            let rows = self.wheel_rest.get_value() + event.delta_y() / per_row;
            self.wheel_rest.set_value(rows.fract());
            self.go_to(self.start.get_untracked().saturating_add_signed(rows as isize));
        }
    }

    fn key(self, event: &KeyboardEvent) {
        let (extent, start) = (untrack(|| self.extent()), self.start.get_untracked());
        let cursor = self.cursor.get_untracked().clamp(start, start + extent.visible);
        let row = match event.key().as_str() {
            "Enter" if event.target() == event.current_target() => return self.open(cursor),
            "ArrowDown" => cursor + 1,
            "ArrowUp" => cursor.saturating_sub(1),
            "PageDown" => cursor + extent.visible,
            "PageUp" => cursor.saturating_sub(extent.visible),
            "Home" => 0,
            "End" => extent.rows,
            _ => return,
        };
        event.prevent_default();
        let row = row.min(extent.rows.saturating_sub(1));
        self.cursor.set(row);
        self.go_to(extent.start_showing(row, start));
    }

    fn open(self, row: usize) {
        self.cursor.set(row);
        let line = self
            .window
            .get_untracked()
            .and_then(|w| Some(w.rows.get(row.checked_sub(w.start)?)?.0));
        app().open_line.set(line);
    }

    fn columns(self) -> String {
        self.widths.read().iter().map(|&w| format!("minmax({0}px, {0}fr) ", w as u32)).collect()
    }

    fn headings(self) -> AnyView {
        let Some(window) = self.window.get() else { return nothing() };
        let (lines, inventory) = (app().query.read().lines.clone(), app().inventory.get());
        let sorted = lines.sort.as_deref().unwrap_or("order_number");
        let heading = |heading: &Heading| {
            let (name, is_sorted) = (heading.name.clone(), heading.name == sorted);
            let order =
                is_sorted.then_some(if lines.descending { "descending" } else { "ascending" });
            let descending = if is_sorted { !lines.descending } else { is_number(heading) };
            let sort = move |_| {
                app().edit_query(|query| {
                    (query.lines.sort, query.lines.descending) = (Some(name.clone()), descending)
                });
            };
            view! {
                <div role="columnheader" class=is_number(heading).then_some("number") aria-sort=order>
                    <button type="button" on:click=sort>{words::labels::heading(&inventory, &heading.name)}</button>
                </div>
            }
        };
        let headings = window.headings.iter().map(heading).collect_view();
        view! { <div role="row" aria-rowindex="1">{headings}</div> }.into_any()
    }

    fn rows(self) -> AnyView {
        let Some(window) = self.window.get() else { return nothing() };
        let (cursor, inventory) = (self.cursor.get(), app().inventory.get());
        let row = |row: usize| {
            let cells = row.checked_sub(window.start).and_then(|index| window.rows.get(index));
            let cell = |(column, heading): (usize, &Heading)| {
                let plain =
                    cells.and_then(|(_, cells)| cells.get(column)).map_or("", String::as_str);
                let stage = inventory
                    .milestones
                    .iter()
                    .position(|m| heading.name == "stage" && m.name == plain);
                let class = match stage {
                    Some(stage) => Some(format!("staged {}", milestone_tone(stage))),
                    None => is_number(heading).then(|| "number".to_owned()),
                };
                view! { <div role="gridcell" class=class>{formatted(&inventory, heading, plain)}</div> }
            };
            view! {
                <div role="row" aria-rowindex=row + 2 id=(row == cursor).then_some("cursor") on:click=move |_| self.open(row)>
                    {window.headings.iter().enumerate().map(cell).collect_view()}
                </div>
            }
        };
        self.on_screen().map(row).collect_view().into_any()
    }
}
