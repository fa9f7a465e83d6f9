//! Keeps edits that wait for "Apply" while another tab is shown, and their editors don't exist.

use std::{any::Any, cell::RefCell, collections::BTreeMap};

use leptos::prelude::*;

thread_local! {
    /// By editor, what was in force and the edit of it.
    static EDITS: RefCell<BTreeMap<String, Box<dyn Any>>> = RefCell::default();
}

/// A signal that starts as it was left, unless what is in force has changed since.
pub fn resumed<B, T>(editor: String, in_force: Memo<B>, fresh: T) -> RwSignal<T>
where
    B: Clone + PartialEq + Send + Sync + 'static,
    T: Clone + Send + Sync + 'static,
{
    let left = EDITS.with_borrow(|edits| {
        let (basis, edit) = edits.get(&editor)?.downcast_ref::<(B, T)>()?;
        (in_force.read_untracked() == *basis).then(|| edit.clone())
    });
    let signal = RwSignal::new(left.unwrap_or(fresh));
    Effect::new(move || {
        let edit = Box::new((in_force.get_untracked(), signal.get()));
        EDITS.with_borrow_mut(|edits| edits.insert(editor.clone(), edit));
    });
    signal
}
