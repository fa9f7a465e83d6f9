//! Names sheets after their tables, within Excel's rules.

/// In UTF-16 units.
const LONGEST: usize = 31;

#[derive(Default)]
pub struct SheetNames {
    /// In lower case, since case doesn't tell two sheets apart.
    taken: Vec<String>,
}

impl SheetNames {
    pub fn next(&mut self, title: &str) -> String {
        let is_refused = |letter: char| letter.is_control() || "[]:*?/\\'\"".contains(letter);
        let title = title.replace(is_refused, " ").split_whitespace().collect::<Vec<_>>().join(" ");
        let candidates = (1..).map(|number| match number {
            1 => cut(&title, LONGEST),
            _ => format!("{} {number}", cut(&title, LONGEST - 4)),
        });
        let is_free = |name: &String| !self.taken.contains(&name.to_lowercase());
        let name = candidates.into_iter().find(is_free).unwrap_or_default();
        self.taken.push(name.to_lowercase());
        name
    }
}

fn cut(text: &str, most_units: usize) -> String {
    let mut units = 0;
    let fits = |letter: &char| {
        units += letter.len_utf16();
        units <= most_units
    };
    text.chars().take_while(fits).collect::<String>().trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_legal_and_distinct() {
        let mut names = SheetNames::default();
        assert_eq!(names.next("Sales by 'a/b' [x]"), "Sales by a b x");
        assert_eq!(names.next("SALES by a:b x"), "SALES by a b x 2");
        let long = "Sales by ".to_owned() + &"🚚".repeat(20);
        let [first, second] = [names.next(&long), names.next(&long)];
        assert!(
            first != second && [first, second].iter().all(|it| it.encode_utf16().count() <= 31)
        );
    }
}
