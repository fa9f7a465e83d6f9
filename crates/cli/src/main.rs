//! `milepost`: the engine's native host.

mod build;
mod inspect;
mod load;
mod readers;
mod sql;
mod tables;
mod workspaces;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Builds order snapshots, month-end balances and milestone lags from order-status extracts.
#[derive(Parser)]
#[command(name = "milepost", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write the snapshot, balances, lags and problems tables
    Build(build::Arguments),
    /// Show what was recognised, and write it as a settings file to edit
    Inspect(inspect::Arguments),
    /// Print a Spark SQL script that builds the same tables from a table of events
    Sql(sql::Arguments),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Build(arguments) => build::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Sql(arguments) => sql::run(&arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("milepost: {}", load::printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}
