//! Gives the same text the same code in every file.

use std::sync::Arc;

use milepost_store::{coder::Coder, dictionary::Dictionary, texts::Texts};

/// While only one file has the column, its dictionary serves as it is.
#[derive(Default)]
pub enum KeySpace {
    #[default]
    Empty,
    Sole(Arc<Texts>),
    Merged(Coder),
}

impl KeySpace {
    /// Each text's code here, or `None` if those are the codes that they have.
    pub fn add(&mut self, texts: &Arc<Texts>) -> Option<Vec<u32>> {
        if matches!(self, KeySpace::Empty) {
            *self = KeySpace::Sole(texts.clone());
            return None;
        }
        Some(self.coder().code_texts(texts))
    }

    pub fn dictionary(&mut self) -> &mut Dictionary {
        self.coder().dictionary()
    }

    fn coder(&mut self) -> &mut Coder {
        if !matches!(self, KeySpace::Merged(_)) {
            *self = KeySpace::Merged(Coder::with_codes_of(&self.texts()));
        }
        let KeySpace::Merged(coder) = self else { unreachable!("merged just above") };
        coder
    }

    pub fn texts(&self) -> Arc<Texts> {
        match self {
            KeySpace::Empty => Arc::new(Dictionary::default().into_texts()),
            KeySpace::Sole(texts) => texts.clone(),
            KeySpace::Merged(coder) => Arc::new(coder.texts().clone()),
        }
    }

    pub fn finish(self) -> Arc<Texts> {
        match self {
            KeySpace::Merged(coder) => Arc::new(coder.into_texts()),
            other => other.texts(),
        }
    }
}
