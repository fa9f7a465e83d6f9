//! The process editor.

use milepost_model::SettingsError;

use crate::zh::messages;

pub const TITLE: &str = "流程";
pub const ABOUT: &str = "订单行依次经过的里程碑。第一个即为下单。";
pub const QUESTION: &str = "这是您的流程吗？";
pub const ACCEPT: &str = "使用此流程";
pub const NEEDS_A_MILESTONE: &str = "请添加一个里程碑。";

pub fn invalid(error: &SettingsError) -> String {
    messages::settings_error(error) + "。"
}

pub const ADD: &str = "添加";
pub const MILESTONES: &str = "里程碑";
pub const NEW_MILESTONE_NAME: &str = "新里程碑的名称";
pub const NEW_MILESTONE: &str = "新里程碑";
pub const NO_ROOM: &str = "已达上限";

pub fn put_back(milestone: &str) -> String {
    format!("恢复“{milestone}”")
}

pub fn move_earlier(milestone: &str) -> String {
    format!("前移“{milestone}”")
}

pub fn move_later(milestone: &str) -> String {
    format!("后移“{milestone}”")
}

pub fn name_of(milestone: &str) -> String {
    format!("“{milestone}”的名称")
}

pub const SHIPPED_AT: &str = "发货时点";
pub const DELIVERED_AT: &str = "交付时点";
pub const DELIVERED_NOTE: &str = "是否按时足量，以交付时点为准。";

pub fn automatic(found: Option<&str>) -> String {
    format!("自动（{}）", found.unwrap_or("无"))
}

pub const STATUSES: &str = "状态";
pub const STATUS: &str = "状态";
pub const ROWS: &str = "行数";
pub const SHARE: &str = "占比";
pub const MEANS: &str = "含义";
pub const EMPTY_STATUS: &str = "（空）";
pub const MEANS_CANCELLED: &str = "取消：冲减销售";
pub const MEANS_CLOSED: &str = "关闭：销售仍有效";
pub const MEANS_NOTHING: &str = "忽略";
pub const MEANS_NEW_MILESTONE: &str = "新的里程碑";
pub const MEANING_UNKNOWN: &str = "未知";

pub fn meaning_of(status: &str) -> String {
    format!("“{status}”的含义")
}
