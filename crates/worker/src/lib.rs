//! Hosts the readers and the engine in web workers.
//!
//! The page starts one engine. The engine starts readers, and ends them after each job: a panic
//! aborts a wasm instance, and wasm memory never shrinks.

// Some of what the engine and the readers share is there for the engine alone.
#![cfg_attr(not(feature = "engine"), allow(dead_code))]

#[cfg(feature = "engine")]
mod asking;
#[cfg(feature = "engine")]
mod download;
#[cfg(feature = "engine")]
pub mod engine;
mod file;
#[cfg(feature = "engine")]
mod keeping;
#[cfg(feature = "engine")]
mod link;
#[cfg(feature = "engine")]
mod opening;
#[cfg(feature = "engine")]
mod pack;
#[cfg(feature = "engine")]
mod pool;
pub mod reader;
#[cfg(feature = "engine")]
mod sample;
mod scope;
#[cfg(feature = "engine")]
mod side_work;
#[cfg(feature = "engine")]
mod warm_up;
mod wire;

pub use self::scope::is_reader;
