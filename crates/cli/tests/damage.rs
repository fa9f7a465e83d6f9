//! Cut-off and corrupted files of every format end in a result or a clear error, never in a hang.

use std::{
    fs,
    io::{Cursor, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use proptest::{
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed, TestRunner},
};
use zip::{ZipWriter, write::SimpleFileOptions};

/// Far beyond any honest run on these small files.
const HUNG_AFTER: Duration = Duration::from_secs(120);

struct Original {
    name: String,
    bytes: Vec<u8>,
    /// Text that is cut between rows is still a valid file. No other format is.
    is_text: bool,
}

fn originals() -> Vec<Original> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let only_file =
        |case: PathBuf| fs::read_dir(case.join("in")).unwrap().next().unwrap().unwrap().path();
    let cases = fs::read_dir(root.join("tests/cases/files")).unwrap();
    let mut paths: Vec<_> = cases.map(|case| only_file(case.unwrap().path())).collect();
    paths.extend(
        ["xls", "ods"]
            .map(|kind| root.join("crates/workbook/tests/workbooks/orders").with_extension(kind)),
    );
    paths.sort();
    let mut originals: Vec<_> = (paths.iter())
        .map(|path| Original {
            name: path.file_name().unwrap().to_str().unwrap().into(),
            bytes: fs::read(path).unwrap(),
            is_text: path.extension().is_none_or(|kind| kind == "csv" || kind == "tsv"),
        })
        .collect();

    let text =
        fs::read_to_string(root.join("tests/cases/rules/five-milestones/in/orders.csv")).unwrap();
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    originals.push(Original { name: "orders.txt".into(), bytes: utf16, is_text: true });
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("orders.csv", SimpleFileOptions::default()).unwrap();
    zip.write_all(text.as_bytes()).unwrap();
    originals.push(Original {
        name: "orders.zip".into(),
        bytes: zip.finish().unwrap().into_inner(),
        is_text: false,
    });
    originals
}

/// Whether it was built. Anything but exports, or a refusal that leaves nothing behind, fails.
fn build(scratch: &str, name: &str, bytes: &[u8]) -> Result<bool, TestCaseError> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(scratch);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(name), bytes)?;
    let mut child = Command::new(env!("CARGO_BIN_EXE_milepost"))
        .current_dir(&folder)
        .env("LC_ALL", "C")
        .args(["build", name, "--out", "out"])
        .stdout(Stdio::null())
        .stderr(fs::File::create(folder.join("stderr"))?)
        .spawn()?;
    let start = Instant::now();
    while child.try_wait()?.is_none() && start.elapsed() < HUNG_AFTER {
        thread::sleep(Duration::from_millis(2));
    }
    child.kill()?;
    let (status, said) = (child.wait()?, fs::read_to_string(folder.join("stderr"))?);
    let is_clear = match status.code() {
        Some(0) => folder.join("out/snapshot.csv").exists(),
        Some(1) => {
            !folder.join("out").exists() && !said.is_empty() && !said.contains("RUST_BACKTRACE")
        }
        _ => false,
    };
    prop_assert!(is_clear, "{name}: {status}: {said}");
    Ok(status.success())
}

fn for_every_format<S: Strategy>(
    damage: S,
    check: impl Fn(&Original, S::Value) -> Result<(), TestCaseError>,
) {
    for (seed, original) in (0..).zip(originals()) {
        let config = Config {
            rng_seed: RngSeed::Fixed(seed),
            failure_persistence: None,
            max_shrink_iters: 0,
            cases: std::env::var("PROPTEST_CASES").map_or(40, |cases| cases.parse().unwrap()),
            ..Config::default()
        };
        TestRunner::new(config).run(&damage, |damage| check(&original, damage)).unwrap();
    }
}

#[test]
fn the_undamaged_files_build() {
    for Original { name, bytes, .. } in originals() {
        assert!(build("whole", &name, &bytes).unwrap(), "{name}");
    }
}

#[test]
fn a_cut_off_file_is_refused_unless_it_is_text() {
    for_every_format(any::<Index>(), |Original { name, bytes, is_text }, end| {
        // An xls ends in padding, which no one would miss.
        let content = bytes.iter().rposition(|byte| !matches!(byte, 0 | 0xff)).unwrap();
        let built = build("cut", name, &bytes[..end.index(content)])?;
        prop_assert!(*is_text || !built, "{name} was built");
        Ok(())
    });
}

#[test]
fn a_corrupted_file_is_built_or_refused() {
    let byte = prop_oneof![Just(0), Just(0x7f), Just(0xff), Just(b'"'), any::<u8>()];
    let smudges = prop::collection::vec((any::<Index>(), 1..5_usize, byte), 1..4);
    for_every_format(smudges, |original, smudges| {
        let mut bytes = original.bytes.clone();
        for (at, length, byte) in smudges {
            let at = at.index(bytes.len());
            bytes.iter_mut().skip(at).take(length).for_each(|old| *old = byte);
        }
        build("corrupted", &original.name, &bytes).map(drop)
    });
}
