//! Names this version of the rules by their source, so that lines stored under others aren't used.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::Path,
};

const SOURCES: [&str; 6] =
    ["src", "../infer/src", "../store/src", "../vocabulary/src", "../ingest/src", "../model/src"];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for folder in SOURCES {
        println!("cargo::rerun-if-changed={folder}");
        take_in(Path::new(folder), &mut hasher)?;
    }
    println!("cargo::rustc-env=MILEPOST_RULES={:016x}", hasher.finish());
    Ok(())
}

fn take_in(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            take_in(&path, hasher)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            fs::read(path)?.hash(hasher);
        }
    }
    Ok(())
}
