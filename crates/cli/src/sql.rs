//! `milepost sql`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, anyhow};
use clap::Args;
use milepost_sql::{DEFAULT_PREFIX, Job, Load};
use milepost_words::tool::{self as words, help};

use crate::{build::ViewFlags, load::read_settings};

#[derive(Args)]
pub struct Arguments {
    #[arg(long, value_name = "FILE", help = help::SQL_SETTINGS.as_str())]
    settings: PathBuf,
    #[arg(long, value_name = "NAME", help = help::SQL_TABLE.as_str())]
    table: String,
    #[arg(long, default_value = DEFAULT_PREFIX, help = help::SQL_PREFIX.as_str())]
    prefix: String,
    #[arg(long, help = help::SQL_PERIODIC.as_str())]
    periodic: bool,
    #[command(flatten)]
    view: ViewFlags,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (settings, mut query) = read_settings(&arguments.settings)?;
    arguments.view.apply_to(&mut query);
    let load = if arguments.periodic { Load::Periodic } else { Load::Full };
    let job = Job { table: &arguments.table, prefix: &arguments.prefix, load };
    let script = milepost_sql::script(&settings, &query, job)
        .map_err(|error| anyhow!(words::script_error(&error)))?;
    match io::stdout().write_all(script.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
