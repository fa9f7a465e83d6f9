//! The Paths tab.

use milepost_model::{query::LagUnit, report::paths::Days, selection::Passage};

use super::{common, format};
use crate::zh::count;

pub const NO_PATHS: &str = "没有可显示的路径";
pub const NO_PATHS_ADVICE: &str = "路径需要状态列或第二个里程碑，如发货日期列。";
pub const WITHHELD: &str = "这份数据发布时未包含状态。";

pub const COMMONEST: &str = "走最常见路径";
pub const REPEATING: &str = "状态有重复";
pub const EVER_HELD: &str = "曾被挂起";
pub const TIME_ON_HOLD: &str = "挂起时长";
pub const NO_HOLD_STATUS: &str = "没有表示挂起的状态";
pub const NONE_HELD: &str = "没有订单行被挂起过";
pub const HOLDS_UNDATED: &str = "挂起没有日期";

pub fn of_paths(paths: u64) -> String {
    format!("共 {} 条路径", count(paths))
}

pub fn still_held(lines: u64) -> String {
    format!("{} 行仍在挂起", count(lines))
}

pub fn median_and_total(days: u64) -> String {
    format!("每行的中位数；合计 {} 天", count(days))
}

pub const RANKED_TITLE: &str = "各路径的行数占比";
pub const MAP_TITLE: &str = "状态流转图";
pub const STATUSES_TITLE: &str = "各状态的停留时间";

pub fn ranked_note(listed: usize, all: u64) -> String {
    let days = "天数是路径从第一个日期到最后一个日期的中位数。";
    match all > listed as u64 {
        true => format!("共 {} 条，这是最常见的 {listed} 条。{days}", count(all)),
        false => days.to_owned(),
    }
}

pub fn map_note(statuses: usize, all: u64, omitted: usize) -> String {
    let about = "箭头旁是行数和天数的中位数。虚线表示回退或重复。";
    let rare = (omitted > 0).then(|| format!("最少见的 {omitted} 种流转只列在表格中。"));
    [about.to_owned()].into_iter().chain(some_statuses(statuses, all)).chain(rare).collect()
}

pub fn statuses_note(statuses: usize, all: u64) -> String {
    let about = "停留时间算到该行的下一个状态为止。中位数已考虑仍停留在此的行。";
    [about.to_owned()].into_iter().chain(some_statuses(statuses, all)).collect()
}

fn some_statuses(shown: usize, all: u64) -> Option<String> {
    (all > shown as u64).then(|| format!("共 {} 种状态，这是最常见的 {shown} 种。", count(all)))
}

pub const PATH: &str = "路径";
pub const STATUS: &str = "状态";
pub const FROM: &str = "从";
pub const TO: &str = "到";
pub const LINES: &str = "行数";
pub const SHARE: &str = "占比";
pub const P50: &str = "天数中位数";
pub const P90: &str = "九成不超过";
pub const CANCELLED: &str = "已取消";
pub const OPEN: &str = "仍未结";
pub const STILL_THERE: &str = "仍停留在此";
pub const MEDIAN_STAY: &str = "停留中位数";
pub const FILTER_TO_PATH: &str = "只看这条路径";

pub fn path_figures(lines: u64, days: Option<Days>, cancelled: u64, open: u64) -> String {
    let share = |part: u64, state: &str| match part {
        0 => None,
        _ if part == lines => Some(format!("全部{state}")),
        _ => Some(format!("{} {state}", format::percent(part, lines))),
    };
    let days = days.map(|days| format::lag(days.p50, LagUnit::Days));
    let parts = [Some(common::lines(lines)), days, share(cancelled, "取消"), share(open, "未结")];
    format::side_by_side(parts.into_iter().flatten())
}

pub fn move_figures(lines: u64, days: Option<Days>) -> String {
    let days = days.map(|days| format::lag(days.p50, LagUnit::Days));
    format::side_by_side([count(lines)].into_iter().chain(days))
}

pub fn show_lines(lines: u64) -> String {
    format!("查看 {} 行", count(lines))
}

pub fn passage(passage: &Passage) -> String {
    match passage {
        Passage::Took(path) => format!("{PATH}：{path}"),
        Passage::Had(status) => format!("有过“{status}”状态"),
        Passage::WaitsAt(status) => format!("未结，仍处于“{status}”"),
        Passage::Moved(from, to) => format!("从“{from}”直接到“{to}”"),
        Passage::Repeated => "某个状态出现不止一次".to_owned(),
        Passage::Held => "曾被挂起".to_owned(),
        Passage::StillHeld => "仍在挂起".to_owned(),
    }
}
