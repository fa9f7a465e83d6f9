//! The first screen, before any file.

pub const PURPOSE: &str = "看清订单要多久、卡在哪里、累计有多少。";
pub const DROP_HERE: &str = "把订单数据文件拖到这里";
pub const FORMATS: &str = "CSV、Excel、Arrow 或 Parquet：一个文件、多个文件或整个文件夹。";
pub const CHOOSE_FILES: &str = "选择文件";
pub const TRY_SAMPLE: &str = "试用示例数据";
pub const PRIVACY: &str = "您的文件不会离开此浏览器。";
pub const EXPECTED_COLUMNS: &str = "需要哪些列";
pub const EXPECTED_COLUMNS_NOTE: &str = "如下所示的订单号、状态和日期；或者每个订单一行，每个里程碑一个日期列。再有产品、金额、客户和要求交期，就能看到更多视图。其他列名也能识别，识别有误可以更正。";
pub const EXAMPLE: &str = "文件示例";

pub const EXAMPLE_ROWS: [[&str; 6]; 4] = [
    ["订单号", "产品", "订单状态", "状态日期", "数量", "订单金额"],
    ["1001", "台灯", "已下单", "2025-03-03", "2", "79.80"],
    ["1001", "台灯", "已发货", "2025-03-05", "2", "79.80"],
    ["1001", "台灯", "已签收", "2025-03-08", "2", "79.80"],
];
