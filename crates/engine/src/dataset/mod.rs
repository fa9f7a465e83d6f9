mod whole;

use std::sync::{Arc, OnceLock};

use milepost_model::{
    Day, Milestone, Month,
    inventory::CurrencyCount,
    query::Dimension,
    report::{Member, UNKNOWN, lines::LineId, quality::Finding},
};
use milepost_store::{dictionary::Dictionary, texts::Texts};
use serde::{Deserialize, Serialize};

use crate::{
    block::{ALWAYS, ATTRIBUTES, BLOCK_BITS, BLOCK_LINES, Block, CUSTOMER, PRODUCT},
    derive::{Catalog, Origins, Totals, keys, slot},
    line::Line,
    query::QueryError,
};

/// What goes with the lines.
#[derive(Serialize, Deserialize)]
pub struct Outline {
    pub catalog: Catalog,
    pub milestones: Vec<Milestone>,
    pub totals: Totals,
    pub amount_rule: Option<String>,
}

/// What is behind the lines.
pub enum Backing {
    Rows(Box<Origins>),
    /// They came from a workspace, ahead of its rows, with a summary of the rows' problems.
    Stored(Vec<Finding>),
}

/// Everything derived from the files and settings, ready for any query.
pub struct Dataset {
    pub catalog: Catalog,
    pub backing: Backing,
    pub milestones: Vec<Milestone>,
    /// In rising order code. A block holds from one line to [`BLOCK_LINES`], so ids have gaps.
    pub blocks: Vec<Block>,
    /// Monthly sales, as lines with one milestone. They feed balances only.
    pub monthly: Vec<Block>,
    /// Shares of order totals that belong to no product. They add to money, never to counts.
    pub unallocated: Vec<Block>,
    pub totals: Totals,
    pub amount_rule: Option<String>,
    pub first_day: Day,
    pub default_as_of: Day,
    pub today: Day,
    /// The month of the first sale.
    pub first_sales_month: Month,
    /// The last order's day, if the files were cut there while later events go on.
    pub orders_end: Option<Day>,
    /// Most lines first. Empty unless the lines are in some named currency.
    pub currencies: Vec<(u32, CurrencyCount)>,
    /// For each day from `first_day` on, months since that day's.
    month_offsets: Vec<u16>,
    /// By product, the code of its latest name.
    product_names: Option<(usize, Vec<u32>)>,
    /// For each block, how many lines come before it.
    block_starts: Vec<u32>,
    ranks: Vec<OnceLock<Vec<u32>>>,
    lines_by_order: OnceLock<Vec<LineId>>,
}

impl Dataset {
    /// Fails with the reason if the files don't go together.
    pub fn new(
        Outline { catalog, milestones, totals, amount_rule }: Outline,
        [blocks, monthly, unallocated]: [Vec<Block>; 3],
        backing: Backing,
        today: Day,
    ) -> Result<Dataset, String> {
        let (Some((first_day, latest)), Some(last_day)) = (totals.span, totals.last_day) else {
            return Err(
                "These files have no dated order lines or sales. Add a file that has.".into()
            );
        };
        let sales_days = || monthly.iter().flat_map(|block| &block.first);
        let last_sales = sales_days()
            .filter(|&&day| day <= today)
            .max()
            .map(|day| day.month().last_day().min(today));
        let default_as_of =
            if latest == ALWAYS { today } else { latest }.max(last_sales.unwrap_or(ALWAYS));
        let first_sale = blocks
            .iter()
            .chain(&monthly)
            .flat_map(|block| &block.days[0])
            .min()
            .filter(|&&day| day != Day::NEVER);
        let first_month = first_day.month();
        let month_offsets = first_month.through(last_day.month()).flat_map(|month| {
            let days = month.last_day().0 - month.first_day().max(first_day).0 + 1;
            std::iter::repeat_n((month.0 - first_month.0) as u16, days as usize)
        });
        let block_starts = blocks
            .iter()
            .scan(0, |next, block| Some(std::mem::replace(next, *next + block.order.len() as u32)));
        let mut dataset = Dataset {
            block_starts: block_starts.collect(),
            ranks: catalog.members.iter().map(|_| OnceLock::new()).collect(),
            first_sales_month: first_sale.map_or(first_month, |day| day.month()),
            month_offsets: month_offsets.collect(),
            catalog,
            backing,
            milestones,
            blocks,
            monthly,
            unallocated,
            totals,
            amount_rule,
            first_day,
            default_as_of,
            today,
            orders_end: None,
            currencies: Vec::new(),
            product_names: None,
            lines_by_order: OnceLock::new(),
        };
        dataset.check_months_differ()?;
        dataset.orders_end = dataset.find_orders_end();
        dataset.currencies = dataset.count_currencies();
        dataset.product_names = dataset.latest_product_names();
        Ok(dataset)
    }

    pub fn outline(&self) -> Outline {
        Outline {
            catalog: self.catalog.clone(),
            milestones: self.milestones.clone(),
            totals: self.totals.clone(),
            amount_rule: self.amount_rule.clone(),
        }
    }

    pub fn origins(&self) -> Result<&Origins, QueryError> {
        match &self.backing {
            Backing::Rows(origins) => Ok(origins),
            Backing::Stored(_) => Err(QueryError::RowsUnread),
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

    /// Months since the first day's, of a day on which something happened.
    #[inline(always)]
    pub fn month_index(&self, day: Day) -> usize {
        self.month_offsets[(day.0 - self.first_day.0) as usize].into()
    }

    /// [`Dataset::month_index`] of each of these days, by its index.
    #[inline(always)]
    pub fn months_of<'d>(&'d self, days: &'d [Day]) -> impl Fn(usize) -> u16 + 'd {
        let (offsets, first) = (&self.month_offsets[..], self.first_day.0);
        move |index| offsets[(days[index].0 - first) as usize]
    }

    pub fn month_at(&self, index: usize) -> Month {
        self.first_day.month().plus(index as i32)
    }

    /// How many months there are from the first day's through this day's.
    pub fn months_through(&self, day: Day) -> usize {
        (day.month().0 - self.first_day.month().0 + 1).max(0) as usize
    }

    pub fn dimensions(&self) -> Vec<Dimension> {
        let attributes = self
            .catalog
            .attributes
            .iter()
            .enumerate()
            .filter(|(at, _)| self.texts(ATTRIBUTES + at).len() > 1);
        // Categories are better to filter by than names and comments are.
        let (few, many): (Vec<_>, Vec<_>) =
            attributes.partition(|(at, _)| self.texts(ATTRIBUTES + at).len() <= 200);
        let attributes = few.into_iter().chain(many);
        let customer = self.catalog.any_file_has(slot::CUSTOMER).then_some(Dimension::Customer);
        [Dimension::Product]
            .into_iter()
            .chain(customer)
            .chain(attributes.map(|(_, a)| Dimension::Attribute(a.name.clone())))
            .collect()
    }

    /// The product and its name.
    pub fn label_dimensions(&self) -> Vec<Dimension> {
        let names = self.catalog.attributes.iter().filter(|it| it.is_product_name);
        names.map(|it| Dimension::Attribute(it.name.clone())).chain([Dimension::Product]).collect()
    }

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
        }
    }

    pub fn texts(&self, dimension: usize) -> &Arc<Texts> {
        &self.catalog.members[dimension]
    }

    pub fn key(&self, dimension: usize, code: u32) -> &str {
        if code == 0 { UNKNOWN } else { self.texts(dimension).get(code as usize) }
    }

    pub fn key_bytes(&self, dimension: usize, code: u32) -> &[u8] {
        if code == 0 { UNKNOWN.as_bytes() } else { self.texts(dimension).bytes(code as usize) }
    }

    pub fn name(&self, dimension: usize, code: u32) -> Option<&str> {
        let (names, latest) =
            self.product_names.as_ref().filter(|_| dimension == PRODUCT && code != 0)?;
        Some(self.texts(*names).get(latest[code as usize] as usize)).filter(|name| !name.is_empty())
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
        self.ranks[dimension].get_or_init(|| keys::ranks(self.texts(dimension)))
    }

    /// Each code's place when sorted by what the screen shows: its name, or else its key.
    pub fn label_ranks(&self, dimension: usize) -> Vec<u32> {
        if dimension != PRODUCT || self.product_names.is_none() {
            return self.ranks(dimension).to_vec();
        }
        let (mut labels, codes) = (Dictionary::default(), 0..self.texts(dimension).len() as u32);
        let label = |code| self.name(dimension, code).unwrap_or(self.key(dimension, code));
        let codes: Vec<u32> = codes.map(|code| labels.code(label(code).as_bytes())).collect();
        let ranks = keys::ranks(labels.texts());
        codes.into_iter().map(|code| ranks[code as usize]).collect()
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
            keys::sorted_codes(orders)
                .into_iter()
                .flat_map(|order| &ids[starts[order as usize]..starts[order as usize + 1]])
                .copied()
                .collect()
        })
    }

    pub fn all_lines(&self) -> impl Iterator<Item = Line<'_>> {
        lines_in(&self.blocks).chain(lines_in(&self.monthly))
    }
}

/// As they stand after every event.
pub fn lines_in(blocks: &[Block]) -> impl Iterator<Item = Line<'_>> {
    let as_of = Day(Day::NEVER.0 - 1);
    blocks.iter().flat_map(move |block| {
        (0..block.order.len()).map(move |index| Line { block, index, as_of })
    })
}
