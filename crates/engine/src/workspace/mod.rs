//! A session as one file: a zip of a manifest and the files' segments. `docs/formats.md` specifies
//! the format.

mod archive;
mod changes;
mod chunks;
mod copies;
mod decode;
mod encode;
mod lines;
mod open;
mod publish;
mod restore;
mod save;
mod saved_file;

pub use self::archive::ZipStream;
pub(crate) use self::{
    changes::Baseline,
    copies::without_copies,
    lines::size_of_lines,
    publish::{Original, published},
    restore::Restored,
    save::save,
    saved_file::saved,
};
