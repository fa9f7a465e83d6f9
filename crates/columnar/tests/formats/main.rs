mod export;
mod files;
mod framing;
mod instants;
mod table;
mod types;
mod writing;
