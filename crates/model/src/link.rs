//! A link's fragment: `link=2`, the view, which data it was made on, and last the settings.
//!
//! A link that starts so and doesn't end in whole settings was cut off. Format 1 has only the view
//! and the settings, and the address bar otherwise holds a view alone.

use form_urlencoded::Serializer;
use serde_json::Value;

use crate::{
    Process, Query, Settings,
    contents::Contents,
    fragment::{self, LINK, SETTINGS},
    inventory::Inventory,
    period::PeriodKind,
};

/// The newest format.
const VERSION: u32 = 2;

/// Every link has this pair, so one without it is from when the Overview showed the year to date.
const PERIOD_KIND: &str = "period.kind";

/// What a link carries besides its view.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub settings: Settings,
    /// What the sender had loaded. Format 1 doesn't say.
    pub contents: Option<Contents>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinkError {
    /// It was cut off, or changed on its way.
    Damaged,
    Newer,
}

pub fn write(view: &Query, link: Option<&Link>) -> String {
    let has_default_period = view.period.kind == PeriodKind::Latest;
    let view = fragment::write(view);
    let Some(Link { settings, contents }) = link else { return view };
    let separator = if view.is_empty() { "" } else { "&" };
    let mut pairs = Serializer::for_suffix(format!("{LINK}={VERSION}{separator}{view}"), 0);
    if has_default_period {
        pairs.append_pair(PERIOD_KIND, "latest");
    }
    contents.iter().for_each(|contents| contents.write(&mut pairs));
    pairs.append_pair(SETTINGS, &unusual(settings)).finish()
}

/// As JSON, without the fields that have their defaults.
fn unusual(settings: &Settings) -> String {
    let (mut own, usual) = (fragment::tree(settings), fragment::tree(&Settings::default()));
    if let Value::Object(fields) = &mut own {
        fields.retain(|name, value| usual.get(name) != Some(value));
    }
    fragment::json(&own)
}

pub fn parse(text: &str) -> Result<(Query, Option<Link>), LinkError> {
    let value = |key: &str| form_urlencoded::parse(text.as_bytes()).find(|pair| pair.0 == key);
    let (version, settings) = (value(LINK), value(SETTINGS));
    if version.as_ref().and_then(|pair| pair.1.parse::<u32>().ok()) > Some(VERSION) {
        return Err(LinkError::Newer);
    }
    let mut view = fragment::parse(text).ok_or(LinkError::Damaged)?;
    if version.is_none() && settings.is_none() {
        return Ok((view, None));
    }
    if value(PERIOD_KIND).is_none() {
        view.period.kind = PeriodKind::BEFORE_PERIODS;
    }
    let settings = settings.and_then(|pair| serde_json::from_str::<Settings>(&pair.1).ok());
    let settings = settings.filter(|it| it.check().is_ok()).ok_or(LinkError::Damaged)?;
    Ok((view, Some(Link { settings, contents: Contents::parse(text) })))
}

impl Link {
    /// `published` is the process of the dashboard that is open, which every visitor has already.
    pub fn to(inventory: &Inventory, published: Option<&Process>) -> Link {
        // The pack changes no figure, and its title is the sender's own text.
        let mut settings = Settings { pack: None, ..inventory.settings.clone() };
        settings.process.take_if(|process| Some(&*process) == published);
        Link { settings, contents: Some(Contents::of(inventory)) }
    }

    /// The settings under which the receiver's files give the sender's figures.
    pub fn settings_for(&self, inventory: &Inventory, published: Option<&Process>) -> Settings {
        let (own, mut settings) = (&inventory.settings, self.settings.clone());
        settings.pack.clone_from(&own.pack);
        // The receiver's copy of a file may be in another encoding than the sender's.
        settings.encoding = settings.encoding.or(own.encoding.clone());
        settings.encodings = own.encodings.clone().into_iter().chain(settings.encodings).collect();
        let stored = || inventory.files.iter().filter(|file| !file.can_be_read_again);
        if stored().next().is_some() {
            let Settings { process, calendar, targets, time_zone, .. } = settings;
            let has_instants = stored().any(|file| file.has_instants);
            let time_zone = if has_instants { own.time_zone.clone() } else { time_zone };
            settings = Settings { process, calendar, targets, time_zone, ..own.clone() };
        }
        if let Some(published) = published {
            let process = settings.process.get_or_insert_with(|| published.clone());
            let chosen = std::mem::take(&mut process.statuses);
            process.statuses = published.statuses.clone().into_iter().chain(chosen).collect();
        }
        settings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::query::Tab;

    fn example() -> (Query, Link) {
        let mut inventory = Inventory { lines: 300, ..Inventory::default() };
        inventory.settings.calendar.weekend = [5, 6].into();
        let mut link = Link::to(&inventory, None);
        link.contents.iter_mut().for_each(|it| it.names = vec!["a&b 订单.csv".into()]);
        (Query { tab: Tab::Lags, year_start: 4, ..Query::default() }, link)
    }

    #[test]
    fn a_link_survives_the_round_trip_with_any_view() {
        let (view, link) = example();
        for view in [view, Query::default()] {
            assert_eq!(parse(&write(&view, Some(&link))), Ok((view, Some(link.clone()))));
        }
    }

    #[test]
    fn a_link_that_is_cut_off_anywhere_says_so() {
        let (view, link) = example();
        let text = write(&view, Some(&link));
        for end in 1..text.len() {
            assert_eq!(parse(&text[..end]), Err(LinkError::Damaged), "{}", &text[..end]);
        }
    }

    #[test]
    fn a_link_of_format_1_opens_and_a_newer_one_is_refused() {
        let (view, link) = example();
        let old = "tab=lags&year_start=4&settings=%7B%22calendar%22%3A%7B%22weekend%22%3A%5B5%2C6%5D%7D%7D";
        let mut as_sent = view.clone();
        as_sent.period.kind = PeriodKind::YearToDate;
        assert_eq!(parse(old), Ok((as_sent, Some(Link { contents: None, ..link }))));
        assert_eq!(parse("tab=lags&year_start=4"), Ok((view, None)));
        assert_eq!(parse("link=3&anything=new"), Err(LinkError::Newer));
    }

    #[test]
    fn a_link_from_before_there_were_periods_shows_the_year_to_date() {
        let kind = |text: &str| parse(text).unwrap().0.period.kind;
        assert_eq!(kind("link=2&settings=%7B%7D"), PeriodKind::YearToDate);
        assert_eq!(kind("link=2&period.kind=latest&settings=%7B%7D"), PeriodKind::Latest);
    }

    #[test]
    fn each_side_keeps_its_own_pack() {
        let titled = |title: &str| {
            let mut inventory = Inventory::default();
            inventory.settings.pack.get_or_insert_default().title = title.into();
            inventory
        };
        let (link, receiver) = (Link::to(&titled("Takeover"), None), titled("Mine"));
        assert!(!write(&Query::default(), Some(&link)).contains("Takeover"));
        assert_eq!(link.settings_for(&receiver, None), receiver.settings);
    }

    #[test]
    fn what_the_sender_left_at_its_default_overrules_the_receiver_too() {
        let mut receiver = Inventory::default();
        receiver.settings.calendar.weekend = [1].into();
        receiver.settings.time_zone = Some("Asia/Tokyo".into());
        let link = Link::to(&Inventory::default(), None);
        assert_eq!(link.settings_for(&receiver, None), Settings::default());
    }
}
