//! What a workspace says about itself and its files. A change here is a change of format.

use serde::{Deserialize, Serialize};

use serde_json::{Value, json};

use crate::{
    DateOrder, DecimalMark, Mapping, Query, Settings,
    inventory::Storage,
    reading::{Damage, FileFormat, ReadError, Sheet},
};

pub const MANIFEST: &str = "milepost-workspace.json";
/// The newest format, which is the one that is written.
pub const VERSION: u32 = 4;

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
    /// Its base name or, for a part, its path from its folder on.
    pub path: String,
    /// The same for the parts of one folder.
    pub group: u32,
    /// Its place in the order of loading, which decides the codes of its texts.
    pub id: u32,
    /// The same for files that were added together, and greater for later ones.
    pub load: u32,
    /// The same for the files of one table.
    pub table: u32,
    pub bytes: u64,
    pub storage: Storage,
    /// Whether its name in reports has its sheet's, because its workbook gave several files.
    #[serde(default)]
    pub names_sheet: bool,
    /// The sheets of its workbook that weren't read. Only the workbook's first file has them.
    #[serde(default)]
    pub unread_sheets: Vec<Sheet>,
    /// How many of its times are instants, how many of those are in UTC, and the zone they were read in.
    #[serde(default)]
    pub instants: u64,
    #[serde(default)]
    pub instants_in_utc: u64,
    #[serde(default)]
    pub time_zone: Option<String>,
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

impl Manifest {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("plain data")
    }

    pub fn parse(bytes: &[u8], most_columns: usize) -> Result<Manifest, ReadError> {
        let damaged = |damage| ReadError::damaged(FileFormat::Workspace, damage);
        let malformed = |error| damaged(Damage::library(error));
        let mut tree: Value = serde_json::from_slice(bytes).map_err(malformed)?;
        let version = Version::deserialize(&tree).map_err(malformed)?.milepost_workspace;
        if version > VERSION {
            return Err(ReadError::NewerWorkspace { found: version, newest: VERSION });
        }
        if version < 3 {
            migrate_to_3(&mut tree);
        }
        let mut manifest = Manifest::deserialize(&tree).map_err(malformed)?;
        manifest.view.period.keep_meaning_of(&tree["view"]);
        let is_sound = manifest.settings.check().is_ok()
            && (1..=12).contains(&manifest.view.year_start)
            && !manifest.files.is_empty()
            && manifest.files.iter().all(|file| file.is_sound(most_columns));
        is_sound.then_some(manifest).ok_or(damaged(Damage::InconsistentManifest))
    }
}

/// Formats 1 and 2 describe a file in words, and know no loads or tables. Their groups are in the
/// order of loading where names are equal, and files with the same columns are grouped on opening.
fn migrate_to_3(manifest: &mut Value) {
    let files = manifest.get_mut("files").and_then(Value::as_array_mut);
    for (file, id) in files.into_iter().flatten().filter_map(Value::as_object_mut).zip(0..) {
        file.insert("id".into(), json!(id));
        let (words, group) =
            (file.remove("format"), file.get("group").cloned().unwrap_or_default());
        file.insert("storage".into(), json!({ "description": { "Saved": { "words": words } } }));
        file.insert("load".into(), group.clone());
        file.insert("table".into(), group);
    }
}
