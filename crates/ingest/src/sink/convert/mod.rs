//! Turns single cells into the integers that segments hold.

mod collector;
mod figures;
mod keys;
mod times;

pub use self::{
    collector::EvidenceCollector,
    figures::{byte_of, incidental, number},
    keys::{identity, listed_text, plain_key, text},
    times::{part, time},
};
