/// Text to find, whatever its case.
pub struct Search(String);

impl Search {
    pub fn new(text: &str) -> Search {
        Search(text.trim().to_lowercase())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_in(&self, text: &str) -> bool {
        let wanted = self.0.as_bytes();
        match wanted.first() {
            None => true,
            Some(first) if text.is_ascii() => (text.as_bytes().windows(wanted.len())).any(|part| {
                part[0].to_ascii_lowercase() == *first && part.eq_ignore_ascii_case(wanted)
            }),
            _ => text.to_lowercase().contains(&self.0),
        }
    }
}
