//! A table of text cells, and its spelling as a CSV file.

/// A file's path and its text.
pub type File = (String, String);

#[derive(Clone)]
pub struct Row {
    pub cells: Vec<String>,
    /// Rows of one family look like versions of each other if they are found in two extracts.
    pub family: String,
}

#[derive(Clone)]
pub struct Table {
    pub name: &'static str,
    pub header: Vec<&'static str>,
    pub rows: Vec<Row>,
}

impl Table {
    pub fn new(name: &'static str) -> Table {
        Table { name, header: Vec::new(), rows: Vec::new() }
    }

    /// Adds a row of named cells. Every row has the same names.
    pub fn push(&mut self, family: String, cells: Vec<(&'static str, String)>) {
        let (header, cells) = cells.into_iter().unzip();
        self.header = header;
        self.rows.push(Row { cells, family });
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        self.header.iter().position(|name| *name == column)
    }

    pub fn with_rows(&self, rows: Vec<Row>) -> Table {
        Table { name: self.name, header: self.header.clone(), rows }
    }

    /// Only the columns at these positions, in this order.
    pub fn with_columns(&self, positions: &[usize]) -> Table {
        let row = |row: &Row| Row {
            cells: positions.iter().map(|&at| row.cells[at].clone()).collect(),
            family: row.family.clone(),
        };
        Table {
            name: self.name,
            header: positions.iter().map(|&at| self.header[at]).collect(),
            rows: self.rows.iter().map(row).collect(),
        }
    }

    pub fn file(&self) -> File {
        self.file_at(format!("{}.csv", self.name))
    }

    pub fn file_at(&self, path: String) -> File {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(&self.header).unwrap();
        self.rows.iter().for_each(|row| writer.write_record(&row.cells).unwrap());
        (path, String::from_utf8(writer.into_inner().unwrap()).unwrap())
    }
}
