//! `milepost`: the engine's native host.

mod build;
mod earlier;
mod inspect;
mod install;
mod language;
mod load;
mod pack;
mod readers;
mod scorecard;
mod scratch;
mod sql;
mod tables;
mod terminal;
mod workspaces;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use milepost_words::tool::{self as words, help};

#[derive(Parser)]
#[command(name = "milepost", version, about = help::ABOUT.as_str())]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    language: language::LanguageFlag,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = help::BUILD.as_str())]
    Build(Box<build::Arguments>),
    #[command(about = help::INSPECT.as_str())]
    Inspect(inspect::Arguments),
    #[command(about = help::SQL.as_str())]
    Sql(sql::Arguments),
}

fn main() -> ExitCode {
    language::chosen().make_current();
    let result = match Cli::parse().command {
        Command::Build(arguments) => build::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Sql(arguments) => sql::run(&arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}", words::error(terminal::printable(&format!("{error:#}"))));
            ExitCode::FAILURE
        }
    }
}
