//! Why something in the browser failed. Each is a clause that another entry gives as its cause.

pub const UNKNOWN: &str = "浏览器没有给出原因";
pub const NO_ROOM: &str = "存储空间不足";
pub const SERVER_SILENT: &str = "服务器停止响应";
pub const SERVER_UNREACHABLE: &str = "无法连接服务器";
pub const NO_CANVAS: &str = "此浏览器不能绘制图片";
pub const NO_STYLE: &str = "图表缺少样式";
pub const ENGINE_NOT_FETCHED: &str = "无法获取其脚本";

pub fn unreadable_answer(cause: &str) -> String {
    format!("无法读取其响应：{cause}")
}

pub fn http_status(status: u16, path: &str) -> String {
    format!("请求 {path} 时服务器返回 {status}")
}
