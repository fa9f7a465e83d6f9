//! The choices of encoding and time zone.

pub const CHOOSE: &str = "请选择…";

pub const ENCODING: &str = "编码";
pub const ENCODING_QUESTION: &str = "这个文件是用哪种编码保存的？";
pub const LIKELIEST_ENCODING: &str = "西欧";
pub const LIKELIEST_ENCODING_EXAMPLE: &str = "Excel 保存 £ 和 € 时所用";
pub const OTHER_ENCODING: &str = "其他编码";

pub fn encoding(name: &str) -> String {
    let script = match name {
        "windows-1252" => "西欧",
        "windows-1250" => "中欧",
        "windows-1251" => "西里尔文",
        "windows-1253" => "希腊文",
        "windows-1254" => "土耳其文",
        "windows-1255" => "希伯来文",
        "windows-1256" => "阿拉伯文",
        "windows-1257" => "波罗的海文",
        "windows-1258" => "越南文",
        "windows-874" => "泰文",
        "macintosh" => "旧款苹果电脑",
        "GBK" => "简体中文",
        "Big5" => "繁体中文",
        "Shift_JIS" => "日文",
        "EUC-KR" => "韩文",
        _ => return name.to_owned(),
    };
    format!("{script}（{name}）")
}

pub const TIME_ZONE: &str = "时区";
pub const TIME_ZONE_QUESTION: &str = "您按哪个时区出报表？";
pub const TIME_ZONE_ABOUT: &str =
    "UTC 时间或带时差的时间，可以统一按某个时区的日期入账。其他日期不会变动。";
pub const UTC_ASSUMED: &str = "有些时间是 UTC，在您选择时区之前，按 UTC 的日期入账。";
pub const BOOK_ON: &str = "入账时区";
pub const OTHER_ZONE: &str = "其他时区";
pub const AS_WRITTEN: &str = "各时间自带的时区";

pub fn use_zone(zone: &str) -> String {
    format!("使用 {zone}")
}
