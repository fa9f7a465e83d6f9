//! Gives each block the trails of its lines.

use std::sync::Arc;

use milepost_model::{
    Day, Kind,
    plan::{
        Slot,
        step::{CANCEL, Step},
    },
    query::Dimension,
    report::paths::TIMES,
};
use milepost_stage::Row;
use milepost_store::{stretch::stretch, texts::Texts};

use super::{
    history::{History, is_side_step},
    names::{StatusCatalog, StatusNames},
    path_tree::PathTree,
    short_cut::ShortCut,
};
use crate::{
    block::{ALWAYS, Block},
    build::{
        assemble::Assembler, fast_path, fetch::Fetcher, keyed_row::KeyedRow, lineage::Lineage,
        partition::FETCHED_ROWS,
    },
    pause::pause,
    trail::{Current, Horizon, Origin, Reading, TrailWriter, Visit},
};

/// A longer trail keeps its first statuses and its last.
const MOST_VISITS: usize = 60;
const BATCHES_IN_A_STRETCH: usize = 16;

/// What the codes in the trails stand for.
pub struct Traced {
    pub names: StatusNames,
    pub paths: PathTree,
    /// The values of each of [`StatusCatalog::dimensions`], by code.
    pub members: Vec<Arc<Texts>>,
}

impl Traced {
    /// `orders` and `unallocated` are the blocks that were built from these rows.
    pub async fn from_rows(
        lineage: &Lineage,
        catalog: &StatusCatalog,
        [orders, unallocated]: [&[Block]; 2],
        horizon: Horizon,
    ) -> Traced {
        let names = StatusNames::new(catalog, &lineage.plan);
        let reading = |dimension: &Dimension| match dimension {
            Dimension::Status(name) => Reading::Times(names.code_of(name).unwrap_or(0)),
            Dimension::CurrentStatus => Reading::CurrentStatus,
            _ => Reading::Path,
        };
        let readings: Vec<Reading> = catalog.dimensions.iter().map(reading).collect();
        let output = |blocks| Output {
            blocks,
            writer: TrailWriter::default(),
            readings: &readings,
            horizon,
        };
        let mut tracer = Tracer {
            steps: &lineage.rules.steps,
            names: &names,
            today: horizon.today,
            paths: PathTree::new(names.omitted),
            lines: output(orders),
            shares: output(unallocated),
            visits: Vec::new(),
        };
        tracer.trace(lineage, catalog).await;

        let (paths, mut times) = (tracer.paths, Texts::default());
        [""].iter().chain(&TIMES).for_each(|it| times.push(it.as_bytes()));
        let members = readings.iter().map(|reading| match reading {
            Reading::Path => Arc::new(paths.texts(&names.texts)),
            Reading::CurrentStatus => names.texts.clone(),
            Reading::Times(_) => Arc::new(times.clone()),
        });
        Traced { members: members.collect(), names, paths }
    }
}

/// Takes trails in the order in which the build wrote their lines.
struct Output<'t> {
    /// Those that are still without trails.
    blocks: &'t [Block],
    writer: TrailWriter,
    readings: &'t [Reading],
    horizon: Horizon,
}

impl Output<'_> {
    fn next_order(&self) -> Option<u32> {
        Some(self.blocks.first()?.order[self.writer.lines()])
    }

    #[inline]
    fn push(&mut self, visits: &[Visit], current: Current) {
        self.writer.push(visits, current);
        if self.writer.lines() == self.blocks[0].order.len() {
            // A tracing that was dropped half-way may have left the same trails here.
            drop(self.blocks[0].trails.set(self.writer.take(self.readings, self.horizon)));
            self.blocks = &self.blocks[1..];
        }
    }
}

struct Tracer<'t> {
    /// By status code.
    steps: &'t [Step],
    names: &'t StatusNames,
    today: Day,
    paths: PathTree,
    lines: Output<'t>,
    /// For the shares of order totals that belong to no product.
    shares: Output<'t>,
    /// Those of the line in hand.
    visits: Vec<Visit>,
}

impl Tracer<'_> {
    async fn trace(&mut self, lineage: &Lineage, catalog: &StatusCatalog) {
        let Lineage { stage, rules, orders, .. } = lineage;
        let (mut fetcher, mut assembler) =
            (Fetcher::new(stage, rules), Assembler::new(stage, rules));
        let blocks = if fetcher.has_only_events() { self.lines.blocks } else { &[] };
        let mut short_cut = ShortCut::new(blocks, self.steps, self.names);
        let (mut events, mut known_lines, mut needed) = (Vec::new(), Vec::new(), Vec::new());
        for (nth, batch) in orders.batches(0..orders.order_count(), FETCHED_ROWS).enumerate() {
            if nth % BATCHES_IN_A_STRETCH == 0 {
                pause().await;
            }
            known_lines.clear();
            needed.clear();
            stretch(|| {
                for order in batch.clone() {
                    let rows = orders.rows_of(order);
                    let lines = short_cut.lines_of(order, rows.len());
                    known_lines.push(lines);
                    if lines == 0 {
                        needed.extend_from_slice(rows);
                    }
                }
            });
            let mut fetched = fetcher.fetch(&needed);
            stretch(|| {
                for (order, &lines) in batch.zip(&known_lines) {
                    if lines > 0 {
                        self.add_from_blocks(lines, &short_cut);
                        continue;
                    }
                    let rows = fetched.split_off_mut(..orders.rows_of(order).len());
                    let Some(rows) = rows.filter(|rows| !rows.is_empty()) else { continue };
                    if fast_path::arrange(rules, rows) {
                        for events in fast_path::lines(rows) {
                            self.start_line(events);
                            self.end_line(Current::NONE);
                        }
                    } else if assembler.assemble(rows).is_ok() {
                        self.add_order(order, &assembler, catalog, &mut events);
                    }
                }
            });
        }
    }

    #[inline]
    fn add_from_blocks(&mut self, lines: usize, short_cut: &ShortCut) {
        for _ in 0..lines {
            short_cut.read(&self.lines.blocks[0], self.lines.writer.lines(), &mut self.visits);
            self.end_line(Current::NONE);
        }
    }

    fn add_order<'a>(
        &mut self,
        order: u32,
        assembled: &Assembler<'a>,
        catalog: &StatusCatalog,
        events: &mut Vec<KeyedRow<'a>>,
    ) {
        let history = History::of(assembled, catalog);
        // Shares describe only what all the lines of their order have in common.
        let mut common: Option<(Vec<Visit>, Current)> = None;
        for line in &assembled.lines {
            history.events(line, MOST_VISITS, events);
            self.start_line(events);
            let current = self.add_undated(line.undated, history.current(line));
            self.end_line(current);
            if assembled.is_unallocated {
                let (visits, known) = common.get_or_insert_with(|| (self.visits.clone(), current));
                if (&*visits, *known) != (&self.visits, current) {
                    (*visits, *known) = (Vec::new(), Current::NONE);
                }
            }
        }
        while let Some((visits, current)) = &common
            && self.shares.next_order() == Some(order)
        {
            self.shares.push(visits, *current);
        }
    }

    #[inline]
    fn start_line(&mut self, events: &[KeyedRow]) {
        let visit = |&KeyedRow { step, stamp, row, is_ordinary, .. }: &KeyedRow| {
            let status = row.code(Slot::STATUS) as usize;
            // An event's row may also have columns of dates, which its status doesn't name.
            let is_named = || {
                row.file.kind == Kind::Events
                    && row.get(Slot::DATE) == stamp.0
                    && (self.steps[status] == step || is_side_step(self.steps[status]))
            };
            let (status, origin) = match status {
                _ if is_side_step(step) => (self.names.by_status[status], Origin::SideEvent),
                1.. if is_ordinary || is_named() => (self.names.by_status[status], Origin::Event),
                _ => (self.names.by_step[usize::from(step)], Origin::Column),
            };
            Visit { status, path: 0, day: stamp.day(), origin }
        };
        self.visits.clear();
        self.visits.extend(events.iter().map(visit));
    }

    /// Adds a current status where it tells more than the dates do. `step` is the line's undated one.
    fn add_undated(&mut self, step: Option<Step>, row: Option<Row>) -> Current {
        // As in the figures, it counts from the last date that isn't a plan.
        let mut past = self.visits.iter().take_while(|it| it.day <= self.today);
        let since = match step {
            Some(CANCEL) => self.lines.blocks[0].cancel[self.lines.writer.lines()],
            _ => past
                .by_ref()
                .filter(|it| it.origin != Origin::SideEvent)
                .last()
                .map_or(ALWAYS, |it| it.day),
        };
        let code = row.map_or(0, |row| row.code(Slot::STATUS) as usize);
        let current = Current { status: self.names.by_status[code], since };
        let status = match step {
            Some(step) if code == 0 || self.steps[code] != step => {
                self.names.by_step[usize::from(step)]
            }
            None if !is_side_step(self.steps[code]) => 0,
            _ => current.status,
        };
        let place = self.visits.partition_point(|it| it.day <= since.max(self.today));
        let before = self.visits[..place].last();
        if status != 0 && before.is_none_or(|last| last.status != status) {
            let day = before.map_or(since, |last| last.day.max(since));
            self.visits.insert(place, Visit { status, path: 0, day, origin: Origin::Undated });
        }
        if code == 0 { Current::NONE } else { current }
    }

    #[inline]
    fn end_line(&mut self, current: Current) {
        if self.visits.len() > MOST_VISITS {
            self.visits[MOST_VISITS - 2].status = self.names.omitted;
            self.visits.drain(MOST_VISITS - 1..self.visits.len() - 1);
        }
        let mut path = 0;
        for visit in &mut self.visits {
            path = self.paths.extended(path, visit.status);
            visit.path = path;
        }
        self.lines.push(&self.visits, current);
    }
}
