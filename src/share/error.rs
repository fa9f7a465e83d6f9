//! Why a pack, a workspace file or a site couldn't be made.

use milepost_words as words;
use wasm_bindgen::JsValue;

use crate::{browser::BrowserError, state::waiting::SaveError};

pub enum ShareError {
    /// The site was served without the list of its own files, as by a development server.
    NoManifest,
    /// The server now has another version than the one that is running.
    SiteUpdated,
    /// A file of the site hasn't the size that the manifest gives it.
    WrongFile {
        path: String,
    },
    Save(SaveError),
}

impl ShareError {
    pub fn cause(&self) -> String {
        match self {
            ShareError::NoManifest => words::page::sharing::NO_MANIFEST.to_owned(),
            ShareError::SiteUpdated => words::page::sharing::SITE_UPDATED.to_owned(),
            ShareError::WrongFile { path } => words::page::sharing::wrong_file(path),
            ShareError::Save(error) => error.cause(),
        }
    }
}

impl From<SaveError> for ShareError {
    fn from(error: SaveError) -> ShareError {
        ShareError::Save(error)
    }
}

impl From<BrowserError> for ShareError {
    fn from(error: BrowserError) -> ShareError {
        ShareError::Save(error.into())
    }
}

impl From<JsValue> for ShareError {
    fn from(thrown: JsValue) -> ShareError {
        BrowserError::from(thrown).into()
    }
}
