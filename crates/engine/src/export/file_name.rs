//! The name of a download, which says what it holds and whether that is the whole table.

use milepost_model::{Query, notes::About, protocol::Export, report::quality::Topic};
use milepost_words::en::terms;

/// `currency` is the one that was chosen among several, and `booked_at` a milestone after the order.
pub fn stem(
    query: &Query,
    export: Export,
    currency: Option<&str>,
    booked_at: Option<&str>,
    about: &[About],
) -> String {
    let mut parts = match export {
        Export::Finding(Topic::Difference) => vec![Export::Differences.name().to_owned()],
        Export::Finding(topic) => {
            // What follows a comma or a bracket only explains.
            let title = terms::topic(topic).to_lowercase().replace('\'', "");
            words_of(title.split([',', '(']).next().unwrap_or_default())
        }
        Export::DifferencesSince(_) => vec!["new".into(), export.name().into()],
        _ => vec![export.name().to_owned()],
    };
    if let Some(milestone) = booked_at.filter(|_| export == Export::Balances) {
        parts.push("booked-at".into());
        parts.extend(words_of(milestone));
    }
    // A CSV file has nowhere else to say which days it is about.
    for about in about {
        match about {
            About::Period(from, to) => parts.push(format!("{from}-to-{to}")),
            About::Weeks(weeks) => parts.extend(weeks.pattern.map(terms::week_pattern)),
            _ => {}
        }
    }
    if export.follows_filters() {
        parts.extend(currency.into_iter().flat_map(words_of));
        parts.extend(query.is_filtered().then(|| "filtered".into()));
    }
    parts.join("-")
}

/// Without the punctuation that a file system might refuse. Currency signs stay.
fn words_of(text: &str) -> Vec<String> {
    let is_gap = |c: char| c.is_whitespace() || c.is_ascii() && !c.is_alphanumeric() && c != '$';
    text.split(is_gap).filter(|word| !word.is_empty()).map(String::from).collect()
}
