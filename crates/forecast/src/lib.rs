//! Learns from the lines that have waited at one stage when a line that waits there will arrive.
//!
//! A [`History`] holds those waits. A [`Forecaster`] learns from it what was known on a day, and
//! gives a waiting line its [`Outlook`]. [`Trials`] try each [`Method`] on past days, and say
//! which did best.
//!
//! It takes no logarithms or powers, which each platform rounds in its own way, so that every host
//! gives the same dates.

mod backtest;
mod curve;
mod forecaster;
mod history;
mod outlook;
mod pace;
mod wait;

pub use self::{
    backtest::{Score, Trials},
    forecaster::{Forecaster, Method},
    history::{Goal, History, Visit, Waiting, band},
    outlook::Outlook,
};
