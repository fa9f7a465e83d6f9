//! Hosts the readers and the engine in web workers.
//!
//! The page starts one engine. The engine starts readers, and ends them after each job: a panic
//! aborts a wasm instance, and wasm memory never shrinks.

mod asking;
mod download;
pub mod engine;
mod file;
mod keeping;
mod link;
mod opening;
mod pack;
mod pool;
pub mod reader;
mod sample;
mod scope;
mod side_work;
mod warm_up;
mod wire;

pub use self::scope::is_reader;
