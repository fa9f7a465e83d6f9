//! What a file's path says about it. Paths have `/` between folders.

use milepost_model::{FileId, LoadId, failure::LakeFormat, reading::Sheet};
use milepost_stage::Place;
use percent_encoding::percent_decode_str;

/// What Hive writes for a partition whose value is null.
const NULL_PARTITION: &str = "__HIVE_DEFAULT_PARTITION__";

pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// With its last `/`. Empty for a bare name.
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - base_name(path).len()]
}

/// What Hadoop, archivers and desktops leave beside the data.
pub fn is_clutter(path: &str) -> bool {
    let name = base_name(path).to_lowercase();
    let markers =
        ["_success", "_metadata", "_common_metadata", "_started_", "_committed_", ".", "~$"];
    let folders = [
        "_temporary",
        "_logs",
        "_delta_log",
        "_change_data",
        "_spark_metadata",
        "__MACOSX",
        ".git",
    ];
    let is_note = ["readme", "license", "licence"].iter().any(|note| name.starts_with(note));
    markers.iter().any(|marker| name.starts_with(marker))
        || ["thumbs.db", "desktop.ini"].contains(&name.as_str())
        || name.ends_with(".crc")
        || path.split('/').any(|folder| folders.contains(&folder))
        || path.contains('/') && is_note
}

/// If this file belongs to the log of a table format, that format and the table's folder. Such a
/// folder also holds files that are no longer part of the table.
pub fn lake_table(path: &str) -> Option<(LakeFormat, &str)> {
    let above = |name: &str| {
        let at = path
            .match_indices(name)
            .map(|(at, _)| at)
            .find(|&at| at == 0 || path[..at].ends_with('/'))?;
        Some(&path[..at])
    };
    let iceberg = || above("metadata/").filter(|_| path.ends_with(".metadata.json"));
    (above("_delta_log/").map(|folder| (LakeFormat::Delta, folder)))
        .or_else(|| Some((LakeFormat::Hudi, above(".hoodie/")?)))
        .or_else(|| Some((LakeFormat::Iceberg, iceberg()?)))
}

/// Whether it is one of the files that a writer cut one export into. `exists` says whether
/// another path was handed over with it.
pub fn is_part(path: &str, exists: impl Fn(&str) -> bool) -> bool {
    let name = base_name(path);
    let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    // People also number their own extracts, but they don't start at 0.
    let counts_from_zero = |prefix: &str| {
        let first = format!("{}{prefix}0{extension}", folder_of(path));
        stem.strip_prefix(prefix).is_some_and(is_digits) && exists(&first)
    };

    let is_spark = name.starts_with("part-");
    let is_hive = stem.split_once('_').is_some_and(|(task, attempt)| {
        task.len() == 6 && is_digits(task) && attempt.starts_with('0')
    });
    let is_dask = stem == "part"
        && extension[1.min(extension.len())..].starts_with(|c: char| c.is_ascii_digit());
    let is_pyarrow =
        stem.rsplit_once('-').is_some_and(|(id, number)| is_hex(id, 32) && is_digits(number));
    let is_duckdb = counts_from_zero("data_") || is_uuid(stem);
    let is_polars = is_hex(stem, 8) && stem.starts_with("0000") || counts_from_zero("");
    is_spark
        || is_hive
        || is_dask
        || is_pyarrow
        || is_duckdb
        || is_polars
        || !partition(path).is_empty()
}

/// A part's place in its export: its partition and its number, without the writer's random id.
/// Two exports to one folder each have a first part, and the parts of one export differ.
pub fn part_position(path: &str) -> (&str, &str) {
    let stem = base_name(path).split('.').next().unwrap_or_default();
    let is_number = |token: &&str| {
        token.len() <= 8 && !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit())
    };
    let number = if is_uuid(stem) { None } else { stem.split(['-', '_']).find(is_number) };
    (&folder_of(path)[export_folder(path).len()..], number.unwrap_or_default())
}

fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn is_uuid(stem: &str) -> bool {
    is_hex(&stem.strip_prefix("data_").unwrap_or(stem).replace('-', ""), 32)
}

fn partition_folders(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').rev().skip(1).take_while(|folder| folder.find('=').is_some_and(|at| at > 0))
}

/// The `key=value` folders right above a file, outermost first.
pub fn partition(path: &str) -> Vec<(String, String)> {
    let decoded = |text: &str| match text {
        NULL_PARTITION => String::new(),
        _ => percent_decode_str(text).decode_utf8_lossy().into_owned(),
    };
    let pairs = partition_folders(path).filter_map(|folder| folder.split_once('='));
    let mut pairs: Vec<_> = pairs.map(|(key, value)| (decoded(key), decoded(value))).collect();
    pairs.reverse();
    pairs
}

/// The folder that a part's export was written to, above any partitions, with its last `/`.
pub fn export_folder(path: &str) -> &str {
    let below: usize = partition_folders(path).map(|folder| folder.len() + 1).sum();
    &path[..folder_of(path).len() - below]
}

/// A part's path from its export's folder on, which says nothing of whose computer it was on.
pub fn without_home(path: &str) -> &str {
    &path[folder_of(export_folder(path).trim_end_matches('/')).len()..]
}

/// `sheet` is given for one of a workbook's several tables.
pub fn place(
    path: &str,
    is_part: bool,
    sheet: Option<&Sheet>,
    load: LoadId,
    first_part: FileId,
) -> Place {
    let file = base_name(path);
    let name = sheet.map_or(file.to_owned(), |sheet| format!("{file} ({})", sheet.name));
    let folder = Some(base_name(export_folder(path).trim_end_matches('/')))
        .filter(|it| is_part && !it.is_empty());
    Place {
        path: path.to_owned(),
        title: folder.map_or_else(|| name.clone(), String::from),
        name,
        load,
        is_part,
        first_part,
        partition: partition(path),
        is_hidden_sheet: sheet.is_some_and(|sheet| sheet.is_hidden),
    }
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Token {
    /// Its digits without leading zeros, after their count.
    Number(usize, String),
    Word(String),
}

/// Sorts names as people number them: `week10` after `week9`, and `orders (1)` after `orders`.
pub fn natural_key(name: &str) -> Vec<Token> {
    const EXTENSIONS: [&str; 12] = [
        "csv", "tsv", "txt", "gz", "zip", "xlsx", "xls", "ods", "arrow", "arrows", "feather",
        "parquet",
    ];
    let mut stem = name;
    while let Some((rest, _)) =
        stem.rsplit_once('.').filter(|it| EXTENSIONS.contains(&&*it.1.to_lowercase()))
    {
        stem = rest;
    }
    let letters: Vec<char> = stem.to_lowercase().chars().collect();
    let class = |c: &char| (c.is_ascii_digit(), c.is_alphanumeric());
    let runs = letters.chunk_by(|a, b| class(a) == class(b)).filter(|run| run[0].is_alphanumeric());
    let token = |run: &[char]| match run[0].is_ascii_digit() {
        true => {
            let digits: String = run.iter().skip_while(|&&digit| digit == '0').collect();
            Token::Number(digits.len(), digits)
        }
        false => Token::Word(run.iter().collect()),
    };
    runs.map(token).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_known_by_each_writers_names() {
        let all = ["o/data_0.csv", "o/0.parquet"];
        let is_part = |path| is_part(path, |other| all.contains(&other));
        for path in [
            "o/part-m-00000",
            "o/000001_0",
            "o/data_12.csv",
            "o/2e6b0e8c6d2c4e67bc7ba984e48a67d6-0.parquet",
            "o/0000001a.parquet",
            "o/3.parquet",
            "o/part.4.parquet",
            "o/region=N/export.csv",
        ] {
            assert!(is_part(path), "{path}");
        }
        for path in ["o/january.csv", "p/data_1.csv", "o/20250301.csv", "o/parts.csv", "part"] {
            assert!(!is_part(path), "{path}");
        }
    }

    #[test]
    fn partitions_are_the_folders_right_above_a_file() {
        let path =
            "/home/a=b/x/orders/day=2025-03-01 10%3A00/shop=__HIVE_DEFAULT_PARTITION__/part-0";
        let pairs =
            [("day", "2025-03-01 10:00"), ("shop", "")].map(|(k, v)| (k.to_owned(), v.to_owned()));
        assert_eq!(partition(path), pairs);
        assert_eq!(export_folder(path), "/home/a=b/x/orders/");
        assert!(without_home(path).starts_with("orders/day="));
        assert_eq!(without_home("day=1/part-0"), "day=1/part-0");
    }

    #[test]
    fn names_sort_as_people_number_them() {
        let names = [
            "orders.csv",
            "Orders (1).csv",
            "orders (2).xlsx",
            "orders_week9.csv",
            "orders_week10.csv.gz",
        ];
        assert!(names.map(natural_key).is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn markers_are_clutter_and_data_is_not() {
        assert!(["x/_SUCCESS", ".part-0.crc", "z.zip/__MACOSX/a.csv"].into_iter().all(is_clutter));
        assert!(!["_orders.csv", "x/part-0", "licenses.csv"].into_iter().any(is_clutter));
    }
}
