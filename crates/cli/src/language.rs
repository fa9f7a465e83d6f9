//! Which language the tool speaks.

use std::env;

use clap::{Args, builder::PossibleValuesParser};
use milepost_words::{Language, tool::help};

/// For the help, and to refuse an unknown language. [`chosen`] reads the value.
#[derive(Args)]
pub struct LanguageFlag {
    #[arg(long, global = true, display_order = 100, help = help::LANGUAGE.as_str())]
    #[arg(value_parser = PossibleValuesParser::new(Language::all().map(Language::code)))]
    language: Option<String>,
}

/// Found before the arguments are parsed, since the help and their errors are in it too.
pub fn chosen() -> Language {
    let locale = || {
        let variables = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter();
        variables.filter_map(|name| env::var(name).ok()).find(|value| !value.is_empty())
    };
    flag().or_else(locale).and_then(|it| Language::of_locale(&it)).unwrap_or_default()
}

fn flag() -> Option<String> {
    let arguments = env::args_os().map(|it| it.to_string_lossy().into_owned());
    let mut flags = arguments.take_while(|it| it != "--");
    let flag = flags.find(|it| it.split('=').next() == Some("--language"))?;
    flag.split_once('=').map(|(_, value)| value.to_owned()).or_else(|| flags.next())
}
