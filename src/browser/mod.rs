//! Thin wrappers around the browser's own interfaces.

pub mod cache;
pub mod clock;
pub mod database;
pub mod download;
pub mod dropped;
mod error;
pub mod locale;
pub mod site;
pub mod time_zones;
pub mod timing;
pub mod worker;

pub use self::error::BrowserError;
