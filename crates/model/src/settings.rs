//! The user's choices, and the file that holds them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Calendar, DateOrder, DecimalMark, Kind, MAX_MILESTONES, Mapping, MilestoneKey, Process, Query,
    pack_choices::PackChoices, query::LagUnit,
};

/// The newest format.
const SETTINGS_VERSION: u32 = 4;

/// The most that a step should take. Milestones are named by their key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub from: MilestoneKey,
    pub to: MilestoneKey,
    pub unit: LagUnit,
    pub limit: u32,
}

/// Every choice about what the files mean.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub mappings: Vec<Mapping>,
    /// `None` leaves the process to be recognised.
    pub process: Option<Process>,
    pub calendar: Calendar,
    pub targets: Vec<Target>,
    /// For any file whose own dates can't settle it.
    pub date_order: Option<DateOrder>,
    /// For any file whose own numbers can't settle it.
    pub decimal_mark: Option<DecimalMark>,
    /// For any text that isn't UTF-8, as a WHATWG label.
    pub encoding: Option<String>,
    /// The same by file name, which comes first.
    pub encodings: BTreeMap<String, String>,
    /// The zone whose days instants are booked on: an IANA name, or an offset such as `+08:00`.
    pub time_zone: Option<String>,
    /// `None` is the usual pack.
    pub pack: Option<PackChoices>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SettingsFile {
    milepost_settings: u32,
    #[serde(default)]
    settings: Settings,
    #[serde(default)]
    view: Query,
}

#[derive(Deserialize)]
struct Version {
    milepost_settings: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum SettingsError {
    /// With the JSON parser's own message.
    Malformed {
        detail: String,
    },
    Newer {
        found: u32,
        newest: u32,
    },
    TooManyMilestones,
    /// The name is empty, or another milestone has it.
    MilestoneName(String),
    YearStart,
}

impl From<serde_json::Error> for SettingsError {
    fn from(error: serde_json::Error) -> SettingsError {
        SettingsError::Malformed { detail: error.to_string() }
    }
}

impl Settings {
    /// The text of a settings file, which also holds the view.
    pub fn to_file(&self, view: &Query) -> String {
        let file = SettingsFile {
            milepost_settings: SETTINGS_VERSION,
            settings: self.clone(),
            view: view.clone(),
        };
        serde_json::to_string_pretty(&file).expect("settings are plain data") + "\n"
    }

    pub fn from_file(text: &str) -> Result<(Settings, Query), SettingsError> {
        let text = text.trim_start_matches('\u{feff}');
        let version = serde_json::from_str::<Version>(text)?.milepost_settings;
        if version > SETTINGS_VERSION {
            return Err(SettingsError::Newer { found: version, newest: SETTINGS_VERSION });
        }
        let mut file: SettingsFile = serde_json::from_str(text)?;
        file.view.period.keep_meaning_of(&serde_json::from_str::<Value>(text)?["view"]);
        file.settings.check()?;
        if !(1..=12).contains(&file.view.year_start) {
            return Err(SettingsError::YearStart);
        }
        Ok((file.settings, file.view))
    }

    pub fn check(&self) -> Result<(), SettingsError> {
        let milestones = self.process.as_ref().map_or(&[][..], |process| &process.milestones);
        if milestones.len() > MAX_MILESTONES {
            return Err(SettingsError::TooManyMilestones);
        }
        for (index, milestone) in milestones.iter().enumerate() {
            let earlier = &milestones[..index];
            let taken = earlier.iter().any(|m| m.key == milestone.key || m.name == milestone.name);
            if taken || milestone.name.trim().is_empty() {
                return Err(SettingsError::MilestoneName(milestone.name.clone()));
            }
        }
        Ok(())
    }

    /// Whether both would read every file alike.
    pub fn reads_like(&self, other: &Settings) -> bool {
        (&self.mappings, self.date_order, self.decimal_mark)
            == (&other.mappings, other.date_order, other.decimal_mark)
            && (&self.encoding, &self.encodings, &self.time_zone)
                == (&other.encoding, &other.encodings, &other.time_zone)
    }

    /// The encoding chosen for a file of this name, or of one that differs only in its numbers.
    pub fn encoding_for(&self, file: &str) -> Option<&str> {
        let alike =
            || self.encodings.iter().find(|(own, _)| letters(own) == letters(file)).map(|it| it.1);
        self.encodings.get(file).or_else(alike).or(self.encoding.as_ref()).map(String::as_str)
    }

    /// The mapping for a file of this name, or of one that differs only in its numbers, such as
    /// next month's. Failing those, the one for any file with these columns.
    pub fn mapping_for(&self, names: &[String], file: &str) -> Option<Mapping> {
        let distance = |mapping: &Mapping| match &mapping.file {
            Some(own) if own == file => Some(0),
            Some(own) => (letters(own) == letters(file)).then_some(1),
            None => Some(2),
        };
        let fitting =
            self.mappings.iter().filter_map(|it| Some((distance(it)?, it.arranged_for(names)?)));
        fitting.min_by_key(|(distance, _)| *distance).map(|(_, mapping)| mapping)
    }

    /// The widest mapping for an export that has since gained a few columns.
    pub fn mapping_outgrown_by(&self, names: &[String]) -> Option<&Mapping> {
        let is_outgrown = |mapping: &&Mapping| {
            let own = mapping.columns.len();
            mapping.file.is_none()
                && (own + 1..=own + (own / 3).max(usize::from(own >= 3))).contains(&names.len())
                && mapping.columns.iter().all(|column| names.contains(&column.name))
        };
        self.mappings.iter().filter(is_outgrown).max_by_key(|mapping| mapping.columns.len())
    }

    /// Whether there is a mapping for the same columns and file as this one.
    pub fn has_rival_of(&self, mapping: &Mapping) -> bool {
        self.mappings.iter().any(|kept| are_rivals(kept, mapping))
    }

    /// Keeps a mapping, in place of any for the same columns and file. Only a lookup's stays tied
    /// to its file.
    pub fn set_mapping(&mut self, mut mapping: Mapping) {
        self.mappings.retain(|kept| !are_rivals(kept, &mapping));
        mapping.file.take_if(|_| mapping.kind != Kind::Lookup);
        self.mappings.retain(|kept| !are_rivals(kept, &mapping));
        self.mappings.push(mapping);
    }

    /// Takes over the choices once made for such a file, where none is made here.
    pub fn adopt(&mut self, remembered: &[Settings], names: &[String], file: &str) {
        let knows = |settings: &&Settings| {
            settings.mapping_for(names, file).is_some()
                || settings.mapping_outgrown_by(names).is_some()
        };
        let Some(old) = remembered.iter().find(knows).filter(|_| !knows(&&*self)) else { return };
        let fitting = old.mappings.iter().filter_map(|mapping| mapping.arranged_for(names));
        for mapping in fitting.chain(old.mapping_outgrown_by(names).cloned()) {
            if !self.has_rival_of(&mapping) {
                self.mappings.push(mapping);
            }
        }
        for (name, encoding) in
            old.encodings.iter().filter(|(own, _)| letters(own) == letters(file))
        {
            self.encodings.entry(name.clone()).or_insert_with(|| encoding.clone());
        }
        self.fill_from(old);
    }

    /// Takes over the process, calendar, time zone, targets and pack, where none is chosen here.
    pub fn fill_from(&mut self, old: &Settings) {
        self.process = self.process.take().or_else(|| old.process.clone());
        self.time_zone = self.time_zone.take().or_else(|| old.time_zone.clone());
        self.pack = self.pack.take().or_else(|| old.pack.clone());
        if self.calendar == Calendar::default() {
            self.calendar = old.calendar.clone();
        }
        if self.targets.is_empty() {
            self.targets = old.targets.clone();
        }
    }
}

/// A file's name without what changes from one export to the next.
fn letters(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "")
}

fn are_rivals(a: &Mapping, b: &Mapping) -> bool {
    a.file == b.file && a.arranged_for(&b.names()).is_some()
}
