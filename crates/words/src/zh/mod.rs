//! Simplified Chinese, translated by a language model.
//!
//! The English entries say what each is for. These terms are kept throughout:
//!
//! | English | Chinese |
//! |---|---|
//! | accumulating snapshot, milestone, step | 累积快照, 里程碑, 环节 |
//! | order, line, open, backlog | 订单, 订单行 (counted as 行), 未结, 在手订单 |
//! | lag, median, 9 in 10 within | 耗时, 中位数, 九成不超过 |
//! | sales, booked, month-end balance | 销售额, 入账 (of an order, 接单), 月底余额 |
//! | as-of date, requested date, on time in full | 截至日期, 要求交期, 按时足量 |
//! | role, set aside, hold, workspace | 用途, 剔除, 挂起, 工作区 |

pub mod grammar;
pub mod how_read;
pub mod messages;
pub mod pack;
pub mod page;
pub mod reading;
pub mod reports;
pub mod script;
pub mod terms;
pub mod tool;

pub use grammar::*;
