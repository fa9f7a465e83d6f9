//! A card's figure once it is drawn.

use std::sync::Arc;

use leptos::prelude::*;

use crate::{
    charts::{Figure, Plot, marks::Drawing},
    state::Shown,
};

pub type Describe = dyn for<'a> Fn(&'a Shown) -> Option<Figure<'a>> + Send + Sync;

/// A figure, drawn at the card's width.
pub struct Drawn {
    pub shown: Arc<Shown>,
    pub describe: Arc<Describe>,
    pub title: String,
    pub note: String,
    pub plot: Plot,
    pub drawing: Drawing,
}

impl Drawn {
    /// A figure borrows from its report, so it is described anew whenever it is needed.
    pub fn figure(&self) -> Option<Figure<'_>> {
        untrack(|| (self.describe)(&self.shown))
    }

    pub fn is_chart(&self) -> bool {
        !matches!(self.plot, Plot::Table | Plot::Absent(_))
    }
}

/// A card's latest drawing.
#[derive(Clone, Copy)]
pub struct LatestDrawing(pub Memo<Option<Arc<Drawn>>>);

impl LatestDrawing {
    pub fn get(self) -> Option<Arc<Drawn>> {
        self.0.try_get().flatten()
    }

    pub fn now(self) -> Option<Arc<Drawn>> {
        untrack(|| self.get())
    }

    pub fn is(self, test: fn(&Drawn) -> bool) -> bool {
        self.get().is_some_and(|drawn| test(&drawn))
    }

    pub fn text(self, part: fn(&Drawn) -> &str) -> impl Fn() -> String + Copy + Send + Sync {
        move || self.get().map(|drawn| part(&drawn).to_owned()).unwrap_or_default()
    }
}
