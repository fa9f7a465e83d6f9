use std::{cell::Cell, convert::Infallible, rc::Rc};

use milepost_model::{
    Day, Query,
    query::Filter,
    report::{Tally, lines::LineId, quality::Quality},
};

use super::picks::Chosen;

/// Of the lines, the monthly sales and the unallocated shares.
type Each = [Rc<Chosen>; 3];

/// What queries last worked out, until the data or the settings change.
#[derive(Default)]
pub struct Selected {
    /// Those that exist on a day.
    pub(super) existing: Memo<Day, Each>,
    /// Those of them in a currency that pass some filters.
    pub(super) filtered: Memo<(Day, Option<u32>, Vec<Filter>), Each>,
    pub(super) rows: Memo<Query, (Vec<LineId>, Tally)>,
    /// All lines by a column at a date, so that a new filter doesn't sort again.
    pub(super) order: Memo<(String, bool, Day), Vec<LineId>>,
    pub(super) quality: Memo<(Day, Option<u32>), Quality>,
    /// Each line's oddities after its last event.
    pub(super) final_oddities: Memo<(), Vec<u16>>,
}

/// Keeps the last answer, for when the same thing is asked again.
pub struct Memo<K, V>(Cell<Option<(K, Rc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(Cell::new(None))
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn try_get<E>(&self, key: K, work_out: impl FnOnce() -> Result<V, E>) -> Result<Rc<V>, E> {
        let value = match self.0.take().filter(|(known, _)| *known == key) {
            Some((_, value)) => value,
            None => Rc::new(work_out()?),
        };
        self.0.set(Some((key, value.clone())));
        Ok(value)
    }

    pub fn get(&self, key: K, work_out: impl FnOnce() -> V) -> Rc<V> {
        let Ok(value) = self.try_get::<Infallible>(key, || Ok(work_out()));
        value
    }
}
