//! The editor of the working calendar.

pub const OPEN: &str = "日历";
pub const TITLE: &str = "工作日历";
pub const WEEKEND: &str = "休息日";
pub const HOLIDAYS: &str = "节假日";
pub const MAKE_UP_DAYS: &str = "调休上班日";
pub const HELP: &str =
    "每行一个日期或日期范围，可直接粘贴表格中的一列。调休上班日即使是休息日或节假日，也算工作日。";
pub const SAVE: &str = "按工作日计算";
pub const NO_WORKING_DAY: &str = "每周至少要有一个工作日。";
pub const HOLIDAYS_EXAMPLE: &str = "例如：\n2026年1月1日\n2026-02-15 至 2026-02-23";
pub const MAKE_UP_DAYS_EXAMPLE: &str = "例如：\n2026-02-14";

pub const WEEKDAYS: [&str; 7] = ["周一", "周二", "周三", "周四", "周五", "周六", "周日"];

pub fn not_a_date(entry: &str) -> String {
    format!("“{entry}”不是日期。请写成 2025-12-25 或 2025年12月25日。")
}

pub fn unclear_order(entry: &str) -> String {
    format!("“{entry}”分不清日和月。请把年份写在前面，如 2025-12-25。")
}

pub fn bad_range(entry: &str) -> String {
    format!("“{entry}”：范围应从早到晚，且不超过一年。")
}
