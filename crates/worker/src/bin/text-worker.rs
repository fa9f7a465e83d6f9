//! Reads the text that the core worker leaves: other encodings, gzip and zip.

fn main() {
    milepost_worker::reader::serve(|_| None, |_| None);
}
