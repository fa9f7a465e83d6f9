use serde::{Deserialize, Serialize};

use crate::{
    Calendar, DateOrder, DecimalMark, Kind, MAX_MILESTONES, Mapping, Process, Query, query::LagUnit,
};

/// The newest format.
const SETTINGS_VERSION: u32 = 2;

/// The most that a step should take. Milestones are named by their key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub from: String,
    pub to: String,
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

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("not a Milepost settings file: {0}")]
    Malformed(serde_json::Error),
    #[error(
        "these settings are of format {0}, from a newer Milepost; this one reads up to {SETTINGS_VERSION}"
    )]
    Newer(u32),
    #[error("a process has at most {MAX_MILESTONES} milestones")]
    TooManyMilestones,
    #[error("each milestone needs a name of its own, and \"{0}\" is empty or taken")]
    MilestoneName(String),
    #[error("year_start must be a month from 1 to 12")]
    YearStart,
}

impl Settings {
    /// The text of a settings file, which also holds the view.
    pub fn to_file(&self, view: &Query) -> String {
        let file = SettingsFile {
            milepost_settings: self.format(),
            settings: self.clone(),
            view: view.clone(),
        };
        serde_json::to_string_pretty(&file).expect("settings are plain data") + "\n"
    }

    pub fn from_file(text: &str) -> Result<(Settings, Query), SettingsError> {
        let text = text.trim_start_matches('\u{feff}');
        let version = serde_json::from_str::<Version>(text)
            .map_err(SettingsError::Malformed)?
            .milepost_settings;
        if version > SETTINGS_VERSION {
            return Err(SettingsError::Newer(version));
        }
        let file: SettingsFile = serde_json::from_str(text).map_err(SettingsError::Malformed)?;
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

    /// The oldest format that can hold them, so that as many versions as possible open the file.
    pub fn format(&self) -> u32 {
        if self.mappings.iter().any(|mapping| mapping.file.is_some()) { 2 } else { 1 }
    }

    /// The mapping for a file of this name, or of one that differs only in its numbers, such as
    /// next month's. Failing those, the one for any file with these columns.
    pub fn mapping_for(&self, names: &[String], file: &str) -> Option<Mapping> {
        let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        let distance = |mapping: &Mapping| match &mapping.file {
            Some(own) if own == file => Some(0),
            Some(own) => (letters(own) == letters(file)).then_some(1),
            None => Some(2),
        };
        let fitting =
            self.mappings.iter().filter_map(|it| Some((distance(it)?, it.arranged_for(names)?)));
        fitting.min_by_key(|(distance, _)| *distance).map(|(_, mapping)| mapping)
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
        let knows = |settings: &&Settings| settings.mapping_for(names, file).is_some();
        let Some(old) = remembered.iter().find(knows).filter(|_| !knows(&&*self)) else { return };
        for mapping in old.mappings.iter().filter_map(|mapping| mapping.arranged_for(names)) {
            if !self.has_rival_of(&mapping) {
                self.mappings.push(mapping);
            }
        }
        self.fill_from(old);
    }

    /// Takes over the process, calendar and targets, where none is chosen here.
    pub fn fill_from(&mut self, old: &Settings) {
        self.process = self.process.take().or_else(|| old.process.clone());
        if self.calendar == Calendar::default() {
            self.calendar = old.calendar.clone();
        }
        if self.targets.is_empty() {
            self.targets = old.targets.clone();
        }
    }
}

fn are_rivals(a: &Mapping, b: &Mapping) -> bool {
    a.file == b.file && a.arranged_for(&b.names()).is_some()
}
