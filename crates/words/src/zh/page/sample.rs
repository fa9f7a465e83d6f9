//! What marks the invented sample.

pub const LABEL: &str = "示例数据";
pub const ABOUT: &str = "这是一家示例商店的虚构订单。拖入您自己的文件即可替换。";
pub const MIXED: &str = "这些数字把示例的虚构订单与真实订单加在了一起。";
pub const REMOVE: &str = "移除示例";
pub const LEFT_OUT: &str = "未载入示例。";
pub const WHY_LEFT_OUT: &str = "否则其虚构订单会与真实订单加在一起。";
pub const IN_REPORT: &str = "示例数据：这些数字来自虚构的订单。";
