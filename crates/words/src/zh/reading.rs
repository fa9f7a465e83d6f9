//! What is said about reading a file.

use milepost_model::reading::{
    Codec, Damage, Description, FileFormat, Limit, ReadError, Unsupported, WriteError,
};

use super::grammar::count;

pub fn error(error: &ReadError) -> String {
    match error {
        ReadError::Empty => "文件中没有数据行".into(),
        ReadError::Unsupported(what) => unsupported(*what),
        ReadError::Damaged { format, damage } => damaged(*format, damage),
        ReadError::OpenQuote { row } => format!("第 {row} 行的引号没有闭合"),
        ReadError::Limit(exceeded) => limit(*exceeded),
        ReadError::OutOfMemory => {
            "所需内存超过浏览器标签页的上限；命令行（milepost build）没有这个限制".into()
        }
        ReadError::NewerWorkspace { found, newest } => {
            format!("该工作区的格式版本为 {found}，来自较新的 Milepost；当前版本最高支持 {newest}")
        }
        ReadError::WorkspaceChoicesDiffer { file } => {
            format!("其中的 {file} 是按与当前不同的设置读取的，且无法重新读取；请单独打开该工作区")
        }
        ReadError::UnknownEncoding { label } => {
            format!("“{label}”不是已知的编码；请指定 utf-8、gbk 或 windows-1252 等")
        }
        ReadError::UnknownTimeZone { name } => {
            format!("“{name}”不是已知的时区；请指定 Asia/Shanghai 或 +08:00 等")
        }
        ReadError::Io { detail } => format!("无法打开（{detail}）"),
        ReadError::Changed => "文件在添加后被修改或移动了；请重新添加".into(),
        ReadError::NoWorker => "读取程序未能启动；请检查网络连接".into(),
        ReadError::Crashed { detail } => {
            format!("读取中断，很可能是文件已损坏（{}）", detail.as_deref().unwrap_or("没有响应"))
        }
    }
}

pub fn write_error(error: &WriteError) -> String {
    match error {
        WriteError::NoWriter => "该后台程序不能写这种格式".into(),
        WriteError::TooManyColumns { most } => {
            format!("列数超过 Excel 工作表的上限 {}", count(*most))
        }
        WriteError::Library { detail } => detail.clone(),
    }
}

pub fn description(description: &Description) -> String {
    match description {
        Description::Text { delimiter: ',' } => "文本，逗号分隔".into(),
        Description::Text { delimiter: ';' } => "文本，分号分隔".into(),
        Description::Text { delimiter: '\t' } => "文本，制表符分隔".into(),
        Description::Text { delimiter: '|' } => "文本，竖线分隔".into(),
        Description::Text { delimiter: '\x01' } => "文本，\\x01 分隔".into(),
        Description::Text { delimiter } => format!("文本，以 {delimiter:?} 分隔"),
        Description::Arrow => "Arrow".into(),
        Description::ArrowStream => "Arrow 流".into(),
        Description::Parquet => "Parquet".into(),
        Description::Workbook { sheet } => format!("工作簿，工作表 {sheet}"),
        Description::Saved { words } => words.clone(),
    }
}

fn unsupported(what: Unsupported) -> String {
    let unpack = |name| format!("Milepost 不能读取这种文件（{name}）；请先解压");
    let name = match what {
        Unsupported::Tar => return unpack("tar 归档"),
        Unsupported::GzippedTar => return unpack("tar.gz 归档"),
        Unsupported::NestedZip => return unpack("嵌套的 zip"),
        Unsupported::GzippedZip => return unpack("经 gzip 压缩的 zip"),
        Unsupported::Feather1 => "Feather 第 1 版",
        Unsupported::BigEndianArrow => "大端序的 Arrow",
        Unsupported::Pdf => "PDF",
        Unsupported::Image => "图片",
        Unsupported::SevenZip => "7z 压缩包",
        Unsupported::Rar => "RAR 压缩包",
        Unsupported::LockedZip => "有密码或压缩方式特殊的 zip",
        Unsupported::Compression(Codec::Xz) => "xz 压缩",
        Unsupported::Compression(Codec::Zstd) => "zstd 压缩",
        Unsupported::Compression(Codec::Bzip2) => "bzip2 压缩",
        Unsupported::Compression(Codec::Brotli) => "Brotli 压缩",
        Unsupported::Compression(Codec::Lzo) => "LZO 压缩",
        Unsupported::Avro => "Avro",
        Unsupported::Sqlite => "SQLite 数据库",
        Unsupported::SqlScript => "SQL 脚本",
        Unsupported::HtmlOrXml => "HTML 或 XML",
        Unsupported::Json => "JSON",
        Unsupported::NotText => "非文本，或没有字节序标记的 UTF-16",
        Unsupported::LockedWorkbook => "有密码的工作簿",
        Unsupported::Xlsb => "Excel 二进制格式 xlsb",
        Unsupported::Document => "文档",
        Unsupported::NoReader => return "该读取程序在构建时未包含这种格式".into(),
    };
    format!("Milepost 不能读取这种文件（{name}）；请另存为 CSV、工作簿、Arrow 或 Parquet")
}

fn damaged(format: FileFormat, damage: &Damage) -> String {
    let format = match format {
        FileFormat::Gzip => "gzip ",
        FileFormat::Zip => "zip ",
        FileFormat::Arrow => "Arrow ",
        FileFormat::Parquet => "Parquet ",
        FileFormat::Workbook => "工作簿",
        FileFormat::Workspace => "工作区",
    };
    let detail = match damage {
        Damage::Library { detail } => detail,
        Damage::Truncated => "提前结束",
        Damage::WrongChecksum => "校验和不符",
        Damage::FooterMissing => "缺少结尾",
        Damage::DataAfterEnd => "结尾之后还有内容",
        Damage::InvalidMetadata => "元数据无效",
        Damage::SchemaMissing => "没有列的定义",
        Damage::UnexpectedMessage => "含有数据行以外的内容",
        Damage::BatchMissing => "缺少一个批次",
        Damage::RowGroupMissing => "缺少一个行组",
        Damage::WrongRowCount => "行组的行数与声明不符",
        Damage::NegativeSize => "某列的大小为负数",
        Damage::SheetMissing => "缺少一个工作表",
        Damage::RowsOutOfOrder => "行的顺序错乱",
        Damage::TooManyCells => "某行的单元格多于工作表的列数",
        Damage::WrongPartSize => "某部分的大小与声明不符",
        Damage::PartMissing => "缺少一部分",
        Damage::InconsistentData => "数据前后不一致",
        Damage::InconsistentManifest => "清单前后不一致",
        Damage::UnlistedData => "含有清单以外的内容",
        Damage::TooManyRows => "声明的行数过多",
    };
    format!("{format}文件已损坏或不完整（{detail}）")
}

fn limit(limit: Limit) -> String {
    match limit {
        Limit::Columns { most } => format!("列数超过 {most}"),
        Limit::RowLength { most_bytes } => format!("有一行超过 {} MB", most_bytes >> 20),
        Limit::UnpackedSize { most_bytes } => {
            format!("解压后超过 {} GB；请先解压", most_bytes >> 30)
        }
        Limit::Expansion { most_ratio, most_bytes } => {
            format!("解压后超过原大小的 {most_ratio} 倍或 {} GB；请先解压", most_bytes >> 30)
        }
        Limit::ArchiveMembers { most } => format!("所含文件超过 {most} 个"),
        Limit::BatchSize { most_bytes } => {
            format!("其中一部分解压后超过 {} GB；请用更小的批次或行组保存", most_bytes >> 30)
        }
        Limit::WorkbookSize { most_bytes } => {
            format!("打开它需要 {} GB 以上的内存；请将数据另存为 CSV", most_bytes >> 30)
        }
        Limit::WorkbookParts { most } => format!("组成部分超过 {most} 个"),
        Limit::WorkbookExpansion { most_ratio } => format!("解压后超过原大小的 {most_ratio} 倍"),
    }
}
