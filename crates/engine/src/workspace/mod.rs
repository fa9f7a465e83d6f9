//! A session as one file: a zip of a manifest and the files' segments. `docs/sharing.md` specifies
//! the format.

mod archive;
mod changes;
mod chunks;
mod decode;
mod encode;
pub(crate) mod lines;
mod open;
mod prune;
mod publish;
mod restore;
mod save;

use milepost_model::manifest;

pub use self::archive::Archive;
pub(crate) use self::{
    changes::Baseline,
    manifest::{MANIFEST, SavedFile},
    restore::{Located, Restored, restore, restore_lines},
};

/// Takes the bytes of a file as they are made, or says why it can't.
pub type Output<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), String>;
