//! Names from the user's files, as words.

/// With a capital: `send_invoice` → `Send invoice`
pub fn title(name: &str) -> String {
    let name = name.replace('_', " ");
    let mut letters = name.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// A column's name inside a sentence: `ship_mode` and `shipMode` → `ship mode`
pub fn spaced(column: &str) -> String {
    // A name with spaces is in words already, and a capital inside one of them is meant.
    let is_joined = !column.contains(' ');
    let letters: Vec<char> = column.chars().collect();
    let mut words = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let begins_word =
            is_joined && at > 1 && letter.is_ascii_uppercase() && letters[at - 1].is_lowercase();
        let is_acronym = !letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        words.extend(begins_word.then_some(' '));
        words.push(match letter {
            '_' => ' ',
            _ if begins_word && !is_acronym => letter.to_ascii_lowercase(),
            _ => letter,
        });
    }
    words
}

/// A column's name as a label: `shipMode` → `Ship mode`
pub fn column(name: &str) -> String {
    title(&spaced(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_reads_as_words_however_it_was_joined() {
        assert_eq!(["ship_mode", "shipMode", "ShipMode"].map(column), ["Ship mode"; 3]);
        assert_eq!(column("StoreID"), "Store ID");
        for kept in ["SKU", "Sold by McKay", "仓库", ""] {
            assert_eq!(column(kept), kept);
        }
    }
}
