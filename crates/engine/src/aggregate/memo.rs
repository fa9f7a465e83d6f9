use std::{cell::Cell, convert::Infallible, rc::Rc};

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
