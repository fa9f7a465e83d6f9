//! A file that comes both in a workspace and by itself, or in two workspaces, is loaded once.

use crate::load::{LoadedFile, sort_by_name};

/// Whether only their rows can tell the two apart.
pub fn look_alike<F>(a: &LoadedFile<F>, b: &LoadedFile<F>) -> bool {
    a.bytes == b.bytes && a.place.name == b.place.name
}

/// Drops each restored extract that is there twice. The later copy stays, unless only the earlier
/// can be read again.
pub fn without_copies<F: Clone>(mut files: Vec<LoadedFile<F>>) -> Vec<LoadedFile<F>> {
    if !files.iter().any(LoadedFile::is_restored) {
        return files;
    }
    sort_by_name(&mut files);
    let extracts: Vec<&[LoadedFile<F>]> =
        files.chunk_by(|a, b| a.place.first_part == b.place.first_part).collect();
    let are_same = |(a, b): (&LoadedFile<F>, &LoadedFile<F>)| {
        look_alike(a, b)
            && a.rows()
                .zip(b.rows())
                .is_some_and(|(own, other)| own.stored.has_same_rows(&other.stored))
    };
    let is_copy = |own: &[LoadedFile<F>], other: &[LoadedFile<F>]| {
        own[0].is_restored()
            && (!other[0].is_restored() || other[0].place.load > own[0].place.load)
            && own.len() == other.len()
            && own.iter().zip(other).all(are_same)
    };
    let kept = extracts.iter().filter(|own| !extracts.iter().any(|other| is_copy(own, other)));
    kept.flat_map(|extract| extract.iter().cloned()).collect()
}
