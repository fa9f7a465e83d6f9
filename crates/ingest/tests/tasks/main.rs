mod constants;
mod containers;
mod encodings;
mod error_cells;
mod escapes;
mod instants;
mod reading;
mod stray_quotes;
