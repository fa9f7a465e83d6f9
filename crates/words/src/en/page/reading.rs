//! The choices of encoding and time zone.

/// What a menu shows before its question is answered.
pub const CHOOSE: &str = "Choose…";

pub const ENCODING: &str = "Encoding";
pub const ENCODING_QUESTION: &str = "Which encoding was this file saved in?";
pub const LIKELIEST_ENCODING: &str = "Western European";
pub const LIKELIEST_ENCODING_EXAMPLE: &str = "as Excel saves £ and €";
pub const OTHER_ENCODING: &str = "Another encoding";

/// `name` is its WHATWG name.
pub fn encoding(name: &str) -> String {
    let script = match name {
        "windows-1252" => "Western European",
        "windows-1250" => "Central European",
        "windows-1251" => "Cyrillic",
        "windows-1253" => "Greek",
        "windows-1254" => "Turkish",
        "windows-1255" => "Hebrew",
        "windows-1256" => "Arabic",
        "windows-1257" => "Baltic",
        "windows-1258" => "Vietnamese",
        "windows-874" => "Thai",
        "macintosh" => "Older Macs",
        "GBK" => "Simplified Chinese",
        "Big5" => "Traditional Chinese",
        "Shift_JIS" => "Japanese",
        "EUC-KR" => "Korean",
        _ => return name.to_owned(),
    };
    format!("{script} ({name})")
}

pub const TIME_ZONE: &str = "Time zone";
pub const TIME_ZONE_QUESTION: &str = "Which time zone do you report in?";
pub const TIME_ZONE_ABOUT: &str =
    "Times in UTC or with an offset can be booked on the days of one zone. Other dates never move.";
pub const UTC_ASSUMED: &str =
    "Some times are in UTC, and are booked on UTC's days until you choose your own zone.";
pub const BOOK_ON: &str = "Book on the days of";
pub const OTHER_ZONE: &str = "Another zone";
pub const AS_WRITTEN: &str = "Each time's own zone";

pub fn use_zone(zone: &str) -> String {
    format!("Use {zone}")
}
