//! Writes HTML. Only literals are taken as markup, so text from the user's files stays text.

#[derive(Default)]
pub struct Markup(String);

impl Markup {
    pub fn literal(&mut self, markup: &'static str) {
        self.0.push_str(markup);
    }

    pub fn text(&mut self, text: &str) {
        for letter in text.chars() {
            match letter {
                '&' => self.0.push_str("&amp;"),
                '<' => self.0.push_str("&lt;"),
                '>' => self.0.push_str("&gt;"),
                '"' => self.0.push_str("&quot;"),
                _ if letter.is_control() && letter != '\n' => self.0.push(' '),
                _ => self.0.push(letter),
            }
        }
    }

    /// An attribute with no value is left out.
    pub fn open(&mut self, tag: &'static str, attributes: &[(&'static str, &str)]) {
        self.0.extend(["<", tag]);
        for (name, value) in attributes.iter().filter(|(_, value)| !value.is_empty()) {
            self.0.extend([" ", name, "=\""]);
            self.text(value);
            self.0.push('"');
        }
        self.0.push('>');
    }

    pub fn within(
        &mut self,
        tag: &'static str,
        attributes: &[(&'static str, &str)],
        content: impl FnOnce(&mut Markup),
    ) {
        self.open(tag, attributes);
        content(self);
        self.0.extend(["</", tag, ">"]);
    }

    pub fn block(&mut self, tag: &'static str, class: &str, content: impl FnOnce(&mut Markup)) {
        self.within(tag, &[("class", class)], content);
    }

    /// With no text, it writes nothing.
    pub fn element(&mut self, tag: &'static str, class: &str, text: &str) {
        if !text.is_empty() {
            self.block(tag, class, |out| out.text(text));
        }
    }

    /// Any of the user's text in the rules must have gone through [`css_string`].
    pub fn style_sheet(&mut self, rules: &str) {
        self.0.extend(["<style>", rules, "</style>"]);
    }

    pub fn finish(self) -> String {
        self.0
    }
}

/// In quotes, with a code in place of anything that could end the string or the style sheet.
pub fn css_string(text: &str) -> String {
    let spelt = |letter: char| match letter.is_alphanumeric() {
        true => letter.to_string(),
        false => format!("\\{:x} ", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(spelt).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_never_becomes_markup() {
        let mut out = Markup::default();
        out.within("p", &[("title", "\"><b>"), ("class", "")], |out| out.text("<i>&\u{0}"));
        assert_eq!(out.finish(), "<p title=\"&quot;&gt;&lt;b&gt;\">&lt;i&gt;&amp; </p>");
        assert_eq!(css_string("a\"</b"), r#""a\22 \3c \2f b""#);
    }
}
