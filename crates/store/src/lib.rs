//! How rows are held in memory: packed columns, dictionaries and segments.

pub mod dictionary;
pub mod packed;
pub mod segment;
pub mod texts;
