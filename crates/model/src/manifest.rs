//! What a workspace says about itself and its files. A change here is a change of format.

use serde::{Deserialize, Serialize};

use crate::{DateOrder, DecimalMark, Mapping, Query, Settings};

pub const MANIFEST: &str = "milepost-workspace.json";
/// The newest format. A workspace has that of its settings, since nothing else has changed.
pub const VERSION: u32 = 2;

pub fn chunk_name(index: usize) -> String {
    format!("data/{index:05}")
}

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub milepost_workspace: u32,
    pub settings: Settings,
    pub view: Query,
    pub files: Vec<SavedFile>,
}

#[derive(Deserialize)]
struct Version {
    milepost_workspace: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SavedFile {
    pub path: String,
    /// The same for the parts of one folder.
    pub group: u32,
    pub bytes: u64,
    pub format: String,
    /// Its date order and decimal mark are those that some cell depended on.
    pub mapping: Mapping,
    /// Whether they were chosen, because the file's own cells couldn't settle them.
    pub date_order_chosen: bool,
    pub decimal_mark_chosen: bool,
    pub first_rows: Vec<Vec<String>>,
    pub unusable_columns: Vec<(usize, String)>,
    pub crowded_columns: Vec<usize>,
    pub rows_skipped: u64,
    pub rows_set_aside: u64,
    pub segments: usize,
}

impl SavedFile {
    pub fn spelling(&self) -> (Option<DateOrder>, Option<DecimalMark>) {
        (self.mapping.date_order, self.mapping.decimal_mark)
    }

    fn is_sound(&self, most_columns: usize) -> bool {
        let width = self.mapping.columns.len();
        let unusable = self.unusable_columns.iter().map(|(column, _)| column);
        width <= most_columns
            && self.mapping.missing().is_empty()
            && self.first_rows.iter().all(|row| row.len() == width)
            && unusable.chain(&self.crowded_columns).all(|&column| column < width)
            && self.rows_skipped.max(self.rows_set_aside) < 1 << 48
    }
}

pub enum Refusal {
    Newer(u32),
    Damaged(String),
}

impl Manifest {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("plain data")
    }

    pub fn parse(bytes: &[u8], most_columns: usize) -> Result<Manifest, Refusal> {
        let damaged = |error: serde_json::Error| Refusal::Damaged(error.to_string());
        let text = String::from_utf8_lossy(bytes);
        let version = serde_json::from_str::<Version>(&text).map_err(damaged)?.milepost_workspace;
        if version > VERSION {
            return Err(Refusal::Newer(version));
        }
        let manifest: Manifest = serde_json::from_str(&text).map_err(damaged)?;
        manifest.settings.check().map_err(|error| Refusal::Damaged(error.to_string()))?;
        let is_sound = (1..=12).contains(&manifest.view.year_start)
            && !manifest.files.is_empty()
            && manifest.files.iter().all(|file| file.is_sound(most_columns));
        is_sound.then_some(manifest).ok_or(Refusal::Damaged("its manifest is inconsistent".into()))
    }
}
