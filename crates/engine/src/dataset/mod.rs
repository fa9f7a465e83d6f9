//! The built lines, with what every query needs to know about them as a whole.

mod coverage;
mod currencies;
mod grouping;
mod key_names;
mod months;
mod order_hashes;
mod search;
mod statuses;

use std::sync::{Arc, OnceLock};

use milepost_model::plan::{AmountRule, Attribute, Slot};
use milepost_model::{
    Day, FiscalCalendar, Milestone, Month,
    inventory::CurrencyCount,
    notes::DatasetError,
    query::DateRange,
    query::Dimension,
    report::{Member, QueryError, UNKNOWN, lines::LineId, quality::Finding},
};
use milepost_store::ordering;
use milepost_store::{dictionary::Dictionary, texts::Texts};
use serde::{Deserialize, Serialize};

use self::key_names::KeyNames;
pub use self::{months::MonthIndex, search::Search};
pub use crate::line::lines_in;
use crate::{
    block::{ATTRIBUTES, BLOCK_BITS, BLOCK_LINES, Block, CURRENCY, CUSTOMER, PRODUCT},
    build::{Catalog, Lineage, Summary, trails::Traced},
    line::Line,
};

/// What describes the lines, and is stored beside them in a workspace.
#[derive(Serialize, Deserialize)]
pub struct Metadata {
    pub catalog: Catalog,
    pub milestones: Vec<Milestone>,
    /// The one that means delivered.
    pub delivered: Option<usize>,
    /// The one at which goods leave: that which means shipped, or else delivered.
    pub shipped: Option<usize>,
    pub summary: Summary,
    pub amount_rule: Option<AmountRule>,
}

/// What the lines of a block stand for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    /// The lines of orders. Only these are ever counted.
    Order,
    /// Monthly sales, as lines with one milestone. They add to sales and balances only.
    MonthlySales,
    /// Shares of order totals that belong to no product. They add to money only.
    Unallocated,
}

impl LineKind {
    pub const ALL: [LineKind; 3] = [LineKind::Order, LineKind::MonthlySales, LineKind::Unallocated];
}

/// The blocks of each [`LineKind`].
///
/// In each list the lines are in rising order code, so an order's lines are adjacent, though they
/// may span blocks. A block holds from one line to [`BLOCK_LINES`], so [`LineId`]s have gaps.
pub struct Blocks {
    pub orders: Vec<Block>,
    pub monthly: Vec<Block>,
    pub unallocated: Vec<Block>,
}

/// Where the lines came from.
pub enum Provenance {
    /// They were built from rows, to which they can be traced back.
    Rows(Box<Lineage>),
    /// They were read from a workspace ahead of its rows, with a summary of the rows' problems.
    Stored(Vec<Finding>),
}

/// Everything derived from the files and settings, ready for any query.
pub struct Dataset {
    pub catalog: Catalog,
    pub provenance: Provenance,
    pub milestones: Vec<Milestone>,
    pub has_delivery: bool,
    pub delivered: Option<usize>,
    pub shipped: Option<usize>,
    /// Of [`LineKind::Order`], laid out as [`Blocks`] describes. A [`LineId`] points into these.
    pub blocks: Vec<Block>,
    /// Of [`LineKind::MonthlySales`].
    pub monthly: Vec<Block>,
    /// Of [`LineKind::Unallocated`].
    pub unallocated: Vec<Block>,
    pub summary: Summary,
    pub amount_rule: Option<AmountRule>,
    pub first_day: Day,
    pub default_as_of: Day,
    pub today: Day,
    /// Calendar months. A query's own are in its scope.
    pub months: MonthIndex,
    pub first_sale: Day,
    /// The first and last order date.
    pub order_days: Option<(Day, Day)>,
    /// The first event of an order's line.
    pub first_line_day: Option<Day>,
    /// The last order's day, if the files were cut there while later events go on.
    pub orders_end: Option<Day>,
    /// Each with its code, most lines first. Empty unless the lines are in some named currency.
    pub currencies: Vec<(u32, CurrencyCount)>,
    /// By dimension. Each is worked out when it is first shown.
    key_names: Vec<OnceLock<Option<KeyNames>>>,
    /// For each of `blocks`, how many lines come before it.
    block_starts: Vec<u32>,
    ranks: Vec<OnceLock<Vec<u32>>>,
    lines_by_order: OnceLock<Vec<LineId>>,
    lines_by_day: OnceLock<Vec<u32>>,
    order_hashes: OnceLock<Vec<u32>>,
    traced: OnceLock<Traced>,
    days_taken_if_all_ended: OnceLock<Option<i32>>,
}

impl Dataset {
    pub fn new(
        Metadata { catalog, milestones, delivered, shipped, summary, amount_rule }: Metadata,
        Blocks { orders, monthly, unallocated }: Blocks,
        provenance: Provenance,
        today: Day,
    ) -> Result<Dataset, DatasetError> {
        let (Some((first_day, latest)), Some(last_day)) = (summary.span, summary.last_day) else {
            return Err(DatasetError::NothingDated);
        };
        let months = MonthIndex::new(first_day, last_day, FiscalCalendar::default());
        if let Some(month) = coverage::month_counted_twice(&orders, &monthly, &months) {
            return Err(DatasetError::MonthCountedTwice(month));
        }
        let default_as_of = coverage::default_as_of(latest, &monthly, today);
        let (order_days, first_line_day) =
            (coverage::order_span(&orders), coverage::first_event(&orders));
        let first_sales = order_days.into_iter().chain(coverage::order_span(&monthly));
        let first_sale = first_sales.map(|(first, _)| first).min().unwrap_or(first_day);
        let orders_end =
            summary.last_order.filter(|&last| coverage::is_cut_off(&orders, last, default_as_of));
        let block_starts = orders
            .iter()
            .scan(0, |next, block| Some(std::mem::replace(next, *next + block.order.len() as u32)));
        let dimensions = 0..catalog.members.len() + catalog.statuses.dimensions.len();
        let mut dataset = Dataset {
            block_starts: block_starts.collect(),
            ranks: dimensions.clone().map(|_| OnceLock::new()).collect(),
            key_names: dimensions.map(|_| OnceLock::new()).collect(),
            catalog,
            provenance,
            milestones,
            has_delivery: delivered.is_some(),
            delivered,
            shipped,
            order_days,
            first_line_day,
            blocks: orders,
            monthly,
            unallocated,
            summary,
            amount_rule,
            first_day,
            default_as_of,
            today,
            months,
            first_sale,
            orders_end,
            currencies: Vec::new(),

            lines_by_order: OnceLock::new(),
            lines_by_day: OnceLock::new(),
            order_hashes: OnceLock::new(),
            traced: OnceLock::new(),
            days_taken_if_all_ended: OnceLock::new(),
        };
        if dataset.has_amounts() {
            dataset.currencies = currencies::count(dataset.all_lines(), dataset.texts(CURRENCY));
        }
        Ok(dataset)
    }

    pub fn metadata(&self) -> Metadata {
        Metadata {
            catalog: self.catalog.clone(),
            milestones: self.milestones.clone(),
            delivered: self.delivered,
            shipped: self.shipped,
            summary: self.summary.clone(),
            amount_rule: self.amount_rule.clone(),
        }
    }

    pub fn lineage(&self) -> Result<&Lineage, QueryError> {
        match &self.provenance {
            Provenance::Rows(lineage) => Ok(lineage),
            Provenance::Stored(_) => Err(QueryError::RowsUnread),
        }
    }

    pub fn has_amounts(&self) -> bool {
        self.amount_rule.is_some()
    }

    /// Whether any line has more than one event of this milestone.
    pub fn has_repeated(&self, milestone: usize) -> bool {
        let mut later = self.blocks.iter().flat_map(|block| &block.further_events);
        later.any(|later| usize::from(later.milestone) == milestone)
    }

    pub fn blocks_of(&self, kind: LineKind) -> &[Block] {
        match kind {
            LineKind::Order => &self.blocks,
            LineKind::MonthlySales => &self.monthly,
            LineKind::Unallocated => &self.unallocated,
        }
    }

    pub fn line_count(&self) -> usize {
        self.blocks.iter().map(|block| block.order.len()).sum()
    }

    #[inline]
    pub fn line(&self, id: LineId, as_of: Day) -> Line<'_> {
        Line {
            block: &self.blocks[(id >> BLOCK_BITS) as usize],
            index: id as usize % BLOCK_LINES,
            as_of,
        }
    }

    pub fn has_line(&self, id: LineId) -> bool {
        let block = self.blocks.get((id >> BLOCK_BITS) as usize);
        block.is_some_and(|block| id as usize % BLOCK_LINES < block.order.len())
    }

    /// Every line's id, in the order they are stored in.
    pub fn line_ids(&self) -> impl Iterator<Item = LineId> {
        self.blocks.iter().zip(0..).flat_map(|(block, number): (_, u32)| {
            let first = number << BLOCK_BITS;
            first..first + block.order.len() as u32
        })
    }

    /// How many lines are stored before this one. Ids have gaps, so arrays are indexed by this.
    #[inline(always)]
    pub fn position(&self, id: LineId) -> usize {
        self.block_starts[(id >> BLOCK_BITS) as usize] as usize + id as usize % BLOCK_LINES
    }

    /// How many lines of the same order are stored before this one.
    pub fn place_in_order(&self, id: LineId) -> usize {
        let (number, index) = ((id >> BLOCK_BITS) as usize, id as usize % BLOCK_LINES);
        let (before, order) = self.blocks[number].order.split_at(index);
        let earlier = self.blocks[..number].iter().flat_map(|block| &block.order).chain(before);
        earlier.rev().take_while(|&&other| other == order[0]).count()
    }

    /// See [`MonthIndex::of_day`].
    #[inline(always)]
    pub fn month_index(&self, day: Day) -> usize {
        self.months.of_day(day)
    }

    /// See [`MonthIndex::month`].
    pub fn month_at(&self, index: usize) -> Month {
        self.months.month(index)
    }

    /// The product and its name.
    pub fn label_dimensions(&self) -> Vec<Dimension> {
        let names = self.catalog.attributes.iter().filter(|it| it.is_product_name);
        names.map(|it| Dimension::Attribute(it.name.clone())).chain([Dimension::Product]).collect()
    }

    /// For one that [is known in hindsight](Dimension::is_hindsight), this traces every line once.
    pub fn dimension_index(&self, dimension: &Dimension) -> Option<usize> {
        match dimension {
            Dimension::Product => Some(PRODUCT),
            Dimension::Customer => Some(CUSTOMER),
            Dimension::Attribute(name) => self
                .catalog
                .attributes
                .iter()
                .position(|a| a.name == *name)
                .map(|at| ATTRIBUTES + at),
            Dimension::Path | Dimension::CurrentStatus | Dimension::Status(_) => {
                self.traced_index(dimension)
            }
        }
    }

    /// A dimension's values, by code. Code 0 is the empty text.
    pub fn texts(&self, dimension: usize) -> &Arc<Texts> {
        self.catalog.members.get(dimension).unwrap_or_else(|| self.traced_texts(dimension))
    }

    /// What a filter calls a value.
    pub fn key(&self, dimension: usize, code: u32) -> &str {
        if code == 0 { UNKNOWN } else { self.texts(dimension).get(code as usize) }
    }

    pub fn key_bytes(&self, dimension: usize, code: u32) -> &[u8] {
        if code == 0 { UNKNOWN.as_bytes() } else { self.texts(dimension).bytes(code as usize) }
    }

    /// The code of the value with this [key](Dataset::key).
    pub fn code_of(&self, dimension: usize, key: &str) -> Option<u32> {
        (0..self.texts(dimension).len() as u32)
            .find(|&code| self.key_bytes(dimension, code) == key.as_bytes())
    }

    fn key_names(&self, keys: usize) -> Option<&KeyNames> {
        let find = || {
            let names_keys = |it: &Attribute| it.names == Some(Slot::dimension(keys));
            let names = ATTRIBUTES + self.catalog.attributes.iter().position(names_keys)?;
            Some(KeyNames::latest(
                self.blocks.iter().chain(&self.monthly),
                keys,
                self.texts(keys).len(),
                names,
                self.ranks(names),
            ))
        };
        self.key_names[keys].get_or_init(find).as_ref()
    }

    /// A key's latest name, where some column names the dimension's keys.
    pub fn name(&self, dimension: usize, code: u32) -> Option<&str> {
        let names = self.key_names(dimension).filter(|_| code != 0)?;
        let name = self.texts(names.dimension).get(names.by_key[code as usize] as usize);
        Some(name).filter(|name| !name.is_empty())
    }

    /// By code, whether the search finds a value's key or its name.
    pub fn matching(&self, dimension: usize, search: &Search) -> Vec<bool> {
        let is_found = |code| {
            search.is_empty()
                || search.is_in(self.key(dimension, code))
                || self.name(dimension, code).is_some_and(|name| search.is_in(name))
        };
        (0..self.texts(dimension).len() as u32).map(is_found).collect()
    }

    pub fn member(&self, dimension: usize, code: u32) -> Member {
        let key = self.key(dimension, code);
        Member {
            key: key.to_owned(),
            name: self.name(dimension, code).filter(|name| *name != key).map(String::from),
        }
    }

    /// Each code's place when the dimension's texts are sorted.
    pub fn ranks(&self, dimension: usize) -> &[u32] {
        self.ranks[dimension].get_or_init(|| ordering::ranks(self.texts(dimension)))
    }

    /// Each code's place when sorted by what the screen shows: its name, or else its key.
    pub fn label_ranks(&self, dimension: usize) -> Vec<u32> {
        if self.key_names(dimension).is_none() {
            return self.ranks(dimension).to_vec();
        }
        let (mut labels, codes) = (Dictionary::default(), 0..self.texts(dimension).len() as u32);
        let label = |code| self.name(dimension, code).unwrap_or(self.key(dimension, code));
        let codes: Vec<u32> = codes.map(|code| labels.code(label(code).as_bytes())).collect();
        let ranks = ordering::ranks(labels.texts());
        codes.into_iter().map(|code| ranks[code as usize]).collect()
    }

    /// How many lines were ordered between two days, whatever the filters.
    pub fn lines_ordered(&self, from: Day, to: Day) -> u64 {
        let by_day =
            self.lines_by_day.get_or_init(|| coverage::lines_by_day(&self.blocks, self.order_days));
        let first = self.order_days.map_or(0, |(first, _)| first.0);
        let place = |day: i32| ((day - first).max(0) as usize).min(by_day.len());
        by_day[place(from.0)..place(to.0 + 1)].iter().map(|&lines| u64::from(lines)).sum()
    }

    /// Whether the slow ones among the lines ordered on these days may be missing. An extract of
    /// finished lines has only those that were quick enough to end before it was taken.
    pub fn may_lack_slow_lines(&self, ordered: DateRange) -> bool {
        let Some((first, last)) = self.order_days else { return false };
        let from = ordered.from.map_or(first, |from| from.max(first));
        let to = ordered.to.map_or(last, |to| to.min(last));
        let taken = || coverage::days_taken_if_all_ended(&self.blocks);
        let usual = *self.days_taken_if_all_ended.get_or_init(taken);
        let elapsed = self.default_as_of.0 - from.0.midpoint(to.0);
        (from, to) != (first, last) && usual.is_some_and(|usual| elapsed < usual)
    }

    /// Every line, by order number and then product.
    pub fn lines_by_order(&self) -> &[LineId] {
        self.lines_by_order.get_or_init(|| {
            let orders = &self.catalog.orders;
            // Lines are stored by order code, so each order's start is a running count.
            let mut starts = vec![0; orders.len() + 1];
            self.blocks
                .iter()
                .flat_map(|block| &block.order)
                .for_each(|&order| starts[order as usize + 1] += 1);
            (1..starts.len()).for_each(|order| starts[order] += starts[order - 1]);
            let ids: Vec<LineId> = self.line_ids().collect();
            ordering::sorted_codes(orders)
                .into_iter()
                .flat_map(|order| &ids[starts[order as usize]..starts[order as usize + 1]])
                .copied()
                .collect()
        })
    }

    /// The lines of orders and then the monthly sales, as they stand after every event.
    pub fn all_lines(&self) -> impl Iterator<Item = Line<'_>> {
        lines_in(&self.blocks).chain(lines_in(&self.monthly))
    }
}
