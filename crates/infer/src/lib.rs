//! Decides how a set of files is to be read.

pub mod recognise;
