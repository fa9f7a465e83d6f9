//! The engine, and the reader of plain UTF-8 text.

use milepost_worker::{engine, is_reader, reader};

fn main() {
    if is_reader() { reader::serve_minimal() } else { engine::serve() }
}
