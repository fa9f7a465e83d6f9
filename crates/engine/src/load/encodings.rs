//! Settles the encoding of text that isn't UTF-8. The library guesses; the user, or the same words
//! in another file of the table, can overrule it.

use foldhash::HashSet;
use milepost_ingest::{
    ReadError,
    sample::Sample,
    task::{Depth, Probed},
};
use milepost_model::{Settings, failure::Failure};

use super::{
    file::{Content, LoadedFile},
    readers::{Readers, no_answer},
};

const UTF_8: &str = "UTF-8";

/// Probes again the files whose encoding should be another, which leaves them unread.
pub async fn settle<R: Readers>(
    readers: &R,
    files: &mut [LoadedFile<R::File>],
    settings: &Settings,
    earlier: &Settings,
) -> Vec<(usize, Failure)> {
    let mut failures = Vec::new();
    for index in 0..files.len() {
        let file = &files[index];
        let (Some(origin), Some(encoding)) = (&file.origin, &file.storage.encoding) else {
            continue;
        };
        let chosen = settings.encoding_for(&file.place.name);
        let is_unread = matches!(file.content, Content::Unread);
        // Text that is valid UTF-8 is next to never anything else.
        if encoding == UTF_8 && origin.encoding.is_none()
            || !is_unread && chosen == earlier.encoding_for(&file.place.name)
        {
            continue;
        }
        let result = match chosen {
            None if is_unread => Ok(as_its_table(readers, file, files).await),
            _ => probed_as(readers, file, chosen).await.map(Some),
        };
        match result {
            Ok(Some(probed)) => files[index] = probed,
            Ok(None) => {}
            Err(error) => {
                failures.push((index, Failure::Unreadable { name: file.place.name.clone(), error }))
            }
        }
    }
    failures
}

async fn probed_as<R: Readers>(
    readers: &R,
    file: &LoadedFile<R::File>,
    encoding: Option<&str>,
) -> Result<LoadedFile<R::File>, ReadError> {
    let handle = file.origin.as_ref().ok_or_else(no_answer)?.handle.clone();
    let Probed::Tables { mut tables, .. } = handle.probe(readers, encoding, Depth::Full).await?
    else {
        return Err(no_answer());
    };
    let mut file = file.clone();
    file.take_probe(handle, tables.pop().ok_or(ReadError::Empty)?, encoding.map(String::from));
    Ok(file)
}

/// The file in the encoding of another with as many columns, if only then they have words in
/// common. One character cut in half is enough to make UTF-8 look like something else.
async fn as_its_table<R: Readers>(
    readers: &R,
    file: &LoadedFile<R::File>,
    all: &[LoadedFile<R::File>],
) -> Option<LoadedFile<R::File>> {
    let is_sibling =
        |other: &&LoadedFile<R::File>| other.sample.names.len() == file.sample.names.len();
    let encoded =
        all.iter().filter(is_sibling).filter_map(|it| Some((it.storage.encoding.as_deref()?, it)));
    let telling = encoded.filter(|(_, it)| accented_texts(&it.sample).next().is_some());
    let (encoding, model) =
        telling.max_by_key(|(encoding, it)| (*encoding == UTF_8, it.bytes, it.id))?;
    (file.storage.encoding.as_deref() != Some(encoding)).then_some(())?;

    let known: HashSet<&String> = accented_texts(&model.sample).collect();
    let shared =
        |sample: &Sample| accented_texts(sample).filter(|text| known.contains(text)).count();
    let other = probed_as(readers, file, Some(encoding)).await.ok()?;
    (shared(&other.sample) > shared(&file.sample)).then_some(other)
}

fn accented_texts(sample: &Sample) -> impl Iterator<Item = &String> {
    sample.names.iter().chain(sample.rows.iter().flatten()).filter(|text| !text.is_ascii())
}
