//! What is worked out once from all the lines.

use foldhash::HashSet;
use milepost_model::{Day, inventory::CurrencyCount, sort};

use super::Dataset;
use crate::block::{ATTRIBUTES, CURRENCY, PRODUCT};

impl Dataset {
    /// Orders were cut off if the rest of their last month is quieter than the business ever is.
    pub(super) fn find_orders_end(&self) -> Option<Day> {
        const DAYS: usize = 400;
        let (last, mut has_orders) = (self.totals.last_order?, [false; DAYS]);
        let rest = (last.month().last_day().min(self.default_as_of).0 - last.0) as usize;
        (last < self.default_as_of && rest > 7).then_some(())?;
        for day in self.blocks.iter().flat_map(|block| &block.days[0]) {
            has_orders
                .get_mut(last.0.wrapping_sub(day.0) as usize)
                .into_iter()
                .for_each(|seen| *seen = true);
        }
        let known = &has_orders[..has_orders.iter().rposition(|&seen| seen)?];
        let longest_pause = known.split(|&seen| seen).map(<[_]>::len).max()?;
        (known.len() >= 90 && rest > 2 * longest_pause).then_some(last)
    }

    pub(super) fn check_months_differ(&self) -> Result<(), String> {
        let sold: HashSet<usize> = self
            .monthly
            .iter()
            .flat_map(|block| &block.first)
            .map(|&day| self.month_index(day))
            .collect();
        let ordered =
            self.blocks.iter().filter(|_| !sold.is_empty()).flat_map(|block| &block.days[0]);
        match ordered
            .filter(|&&day| day != Day::NEVER && sold.contains(&self.month_index(day)))
            .min()
        {
            Some(day) => Err(format!(
                "{} has both orders and monthly sales, which would count it twice. Remove one of the files.",
                day.month()
            )),
            None => Ok(()),
        }
    }

    pub(super) fn count_currencies(&self) -> Vec<(u32, CurrencyCount)> {
        let mut counts = vec![0; self.texts(CURRENCY).len()];
        if counts.len() == 1 || self.amount_rule.is_none() {
            return Vec::new();
        }
        self.all_lines().for_each(|line| counts[line.code(CURRENCY) as usize] += 1);
        if let [only] = (1..counts.len()).filter(|&code| counts[code] > 0).collect::<Vec<_>>()[..] {
            // Lines that name no currency are in the only one there is.
            counts[only] += std::mem::take(&mut counts[0]);
        }
        let named = |(lines, code): (u64, u32)| {
            (code, CurrencyCount { currency: self.key(CURRENCY, code).to_owned(), lines })
        };
        let mut currencies: Vec<_> =
            counts.into_iter().zip(0..).filter(|(lines, _)| *lines > 0).map(named).collect();
        sort::by(&mut currencies, |(_, a), (_, b)| {
            b.lines.cmp(&a.lines).then_with(|| a.currency.cmp(&b.currency))
        });
        currencies.retain(|(code, _)| *code != 0 || self.texts(CURRENCY).len() > 2);
        currencies
    }

    pub(super) fn latest_product_names(&self) -> Option<(usize, Vec<u32>)> {
        let names = ATTRIBUTES
            + self.catalog.attributes.iter().position(|attribute| attribute.is_product_name)?;
        let ranks = self.ranks(names);
        let mut latest = vec![(Day(i32::MIN), 0, 0); self.texts(PRODUCT).len()];
        for (line, name) in
            self.all_lines().map(|line| (line, line.code(names))).filter(|(_, name)| *name != 0)
        {
            let known = &mut latest[line.code(PRODUCT) as usize];
            *known = (*known).max((line.block.first[line.index], ranks[name as usize], name));
        }
        Some((names, latest.into_iter().map(|(.., name)| name).collect()))
    }
}
