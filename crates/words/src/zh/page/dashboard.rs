//! Opening a published site's data.

use milepost_model::Day;

use super::format;

pub const FETCHING: &str = "正在获取数据…";
pub const NOT_FETCHED: &str = "无法获取本站点的数据：";
pub const TRY_AGAIN: &str = "重试";

pub const SOMETHING_ELSE: &str = "服务器返回了别的内容，如登录页";
pub const UNREADABLE: &str = "服务器返回的内容无法打开";

pub fn stale(fetched: Option<Day>, cause: &str) -> String {
    let when = fetched.map(|day| format!("{}的", format::day(day))).unwrap_or_default();
    format!("这是{when}离线副本，可能已过时。无法获取最新数据：{cause}。")
}
