use std::{cell::Cell, convert::Infallible, rc::Rc};

/// Keeps the last answer, for when the same thing is asked again.
pub struct Memo<K, V>(Cell<Option<(K, Rc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(Cell::new(None))
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    /// The last answer stays until the new one is whole, as the work may be dropped half-way.
    pub async fn get_in_stretches(&self, key: K, work: impl Future<Output = V>) -> Rc<V> {
        let last = self.0.take();
        let known = last.as_ref().filter(|(known, _)| *known == key).map(|it| it.1.clone());
        self.0.set(last);
        match known {
            Some(value) => value,
            None => {
                let value = work.await;
                self.get(key, || value)
            }
        }
    }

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
