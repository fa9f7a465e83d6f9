//! How rows are held in memory: packed columns, dictionaries and segments.

pub mod coder;
pub mod dictionary;
pub mod field;
pub mod file_rows;
pub mod ordering;
pub mod packed;
pub mod packing;
pub mod segment;
pub mod stretch;
pub mod texts;
