//! What the receiver of a link is told.

use milepost_model::{contents::Contents, deferred::Missing, link::LinkError};

use super::common::{self, file_names};
use crate::zh::{count, terms};

pub const UNREADABLE: &str = "无法打开链接。";
pub const BORROWED: &str =
    "本标签页正在使用链接中的设置。您自己的设置没有改变，在这里所做的选择也不会被记住。";
pub const NOT_IN_FORCE: &str = "无法应用链接中的设置，数字可能与发送者看到的不同。";
pub const USE_OWN: &str = "使用我自己的设置";
pub const STOP_WAITING: &str = "不再等待";

pub fn why_unreadable(error: LinkError) -> &'static str {
    match error {
        LinkError::Damaged => "链接在传递中被截断或改动，无法显示其视图和设置。请索取完整的链接。",
        LinkError::Newer => "链接来自较新的 Milepost，无法显示其视图和设置。",
    }
}

pub fn waiting(sent: Option<&Contents>) -> String {
    match sent {
        Some(sent) => format!(
            "有一个视图在等待 {}。链接不含订单数据，请把您的那份文件拖到这里查看。",
            file_names(sent)
        ),
        None => {
            "有一个视图在等待文件。链接不含订单数据，请把生成它所用的文件拖到这里查看。".to_owned()
        }
    }
}

pub fn other_data(sent: &Contents, own_lines: u64) -> String {
    let (files, lines, own) = (file_names(sent), count(sent.lines), count(own_lines));
    match sent.lines == own_lines {
        true => {
            format!("链接由 {files} 生成。您的文件的列或读取方式不同，数字可能与发送者看到的不同。")
        }
        false => format!(
            "链接由 {files} 中的 {lines} 行生成。您有 {own} 行，数字可能与发送者看到的不同。"
        ),
    }
}

pub fn missing(missing: &Missing) -> String {
    match missing {
        Missing::Filter(dimension) => format!(
            "按“{}”的筛选在等待含有该列的文件，这些数字尚未按它筛选。",
            common::dimension(dimension)
        ),
        Missing::Group(dimension) => {
            format!("按“{}”的分组在等待含有该列的文件。", common::dimension(dimension))
        }
        Missing::Currency(currency) => format!("视图在等待含有 {currency} 订单的文件。"),
        Missing::Milestone(key) => {
            format!("视图在等待含有里程碑“{}”的文件。", terms::milestone(key))
        }
        Missing::TimesOfDay => "按小时计的耗时在等待含有具体时刻的文件。".to_owned(),
    }
}
