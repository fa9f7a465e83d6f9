//! The text that the core worker leaves out of the first download: it reads other encodings, gzip
//! and zip, and writes Spark scripts.

use milepost_model::failure::RequestError;
use milepost_sql::{Job, Load};

fn main() {
    milepost_worker::reader::serve_text(|wanted| {
        let load = if wanted.is_periodic { Load::Periodic } else { Load::Full };
        let job = Job { table: &wanted.table, prefix: &wanted.prefix, load };
        let script = milepost_sql::script(&wanted.settings, &wanted.query, job);
        script.map(String::into_bytes).map_err(RequestError::Script)
    });
}
