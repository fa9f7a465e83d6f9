//! The pack as one HTML file, which has no script, fetches nothing and prints on A4 or Letter.

mod layout;
mod markup;
mod svg;
mod table;

use milepost_charts::text;
use milepost_words::{self as words, pack as said, page::format};

use self::markup::{Markup, css_string};
use crate::{
    document::{Brief, Document, Headline, Section},
    font, palette,
    table::Table,
};

const HEAD: &str = r#"<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=760">
"#;
/// In pixels, for a headline figure and its unit.
const FIGURE_ROOM: f64 = 196.0;

pub fn write(document: &Document) -> String {
    text::measure_with(font::width);
    let name = format::side_by_side([document.title.clone(), document.period.clone()]);
    let mut out = Markup::default();
    out.literal("<!doctype html>\n");
    out.within("html", &[("lang", words::page::LANGUAGE.as_str())], |out| {
        out.block("head", "", |out| {
            out.literal(HEAD);
            out.element("title", "", &name);
            out.style_sheet(&styles(&name));
        });
        out.block("body", "", |out| out.block("main", "", |out| body(out, document)));
    });
    out.finish()
}

fn styles(name: &str) -> String {
    let colours = palette::NAMED.map(|(name, colour)| format!("--{name}:#{colour:06x};")).concat();
    let tones: String =
        palette::tones().map(|(tone, colour)| format!(".{tone}{{--tone:#{colour:06x}}}")).collect();
    let footer = css_string(&text::fit(name, layout::WIDTH * 0.7));
    let sheet = include_str!("pack.css");
    format!("{sheet}:root{{{colours}}}{tones}@page{{@bottom-left{{content:{footer}}}}}")
}

fn body(out: &mut Markup, document: &Document) {
    out.block("div", "sheet first", |out| first_page(out, document));
    out.block("div", "sheet rest", |out| {
        for (at, it) in document.sections.iter().enumerate() {
            section(out, Some(at + 1), it);
        }
        out.block("section", "", |out| {
            out.element("h2", "", said::DEFINITIONS);
            out.block("dl", "", |out| {
                for (term, meaning) in &document.definitions {
                    out.block("div", "", |out| {
                        out.element("dt", "", term);
                        out.element("dd", "", meaning);
                    });
                }
            });
        });
        section(out, None, &document.tie_out);
    });
}

fn first_page(out: &mut Markup, document: &Document) {
    out.block("header", "", |out| {
        out.block("h1", "", |out| {
            out.element("span", "title", &document.title);
            out.text(" ");
            out.element("span", "period", &document.period);
        });
        out.element("p", "muted", &document.scope);
        out.element("p", "warning", &format::sentences(document.warnings.iter().cloned()));
    });
    if !document.commentary.is_empty() {
        out.block("div", "commentary", |out| {
            document.commentary.iter().for_each(|paragraph| out.element("p", "", paragraph));
        });
    }
    out.block("div", "headlines", |out| {
        for it in &document.headlines {
            out.block("div", "headline", |out| headline(out, it));
        }
    });
    for it in &document.briefs {
        out.block("section", "brief", |out| brief(out, it));
    }
}

fn headline(out: &mut Markup, headline: &Headline) {
    let figure = headline.figure.shown();
    // A figure of fifteen digits is set smaller, so that it stays whole.
    let width_at_12 = font::width(&figure);
    let size =
        (12.0 * (FIGURE_ROOM - font::width(&headline.unit) * 1.2) / width_at_12).clamp(12.0, 24.0);
    out.element("p", "name", &headline.name);
    out.block("p", "figure", |out| {
        out.within("strong", &[("style", &format!("font-size:{}px", size.floor()))], |out| {
            out.text(&figure);
        });
        out.element("span", "", &headline.unit);
    });
    out.block("div", "", |out| svg::sparkline(out, headline));
    out.block("div", "muted", |out| {
        if let Some(earlier) = &headline.earlier {
            out.block("p", "", |out| {
                if earlier.change.number().is_some() {
                    out.element("strong", table::verdict(&earlier.change), &earlier.change.shown());
                    out.text(" ");
                }
                out.text(&said::against(&earlier.period, &earlier.figure.shown()));
            });
        }
        out.element("p", "", &headline.note);
    });
}

fn brief(out: &mut Markup, brief: &Brief) {
    out.element("h2", "", &brief.title);
    for (lead, text) in &brief.points {
        out.block("p", "point", |out| {
            if let Some(lead) = lead {
                out.element("strong", "", &said::lead(lead));
            }
            out.text(text);
        });
    }
    brief.table.iter().for_each(|it| table::write(out, it));
}

/// The style sheet keeps its heading on one page with the first exhibit.
fn section(out: &mut Markup, number: Option<usize>, section: &Section) {
    let number = number.map(|it| it.to_string()).unwrap_or_default();
    out.block("section", "", |out| {
        out.within("h2", &[("data-number", &number)], |out| out.text(&section.title));
        out.element("p", "message", &section.message);
        section.tables.iter().for_each(|it| exhibits(out, it));
    });
}

/// A chart with its figures folded beneath it, or each part of a table. A part may begin a page, so
/// it has a caption of its own.
fn exhibits(out: &mut Markup, it: &Table) {
    let notes = format::sentences(it.notes.iter().cloned());
    if let Some(timeline) = &it.timeline {
        exhibit(out, &it.title, &it.subtitle, &notes, |out| svg::chart(out, it, timeline));
        return out.block("details", "", |out| {
            out.element("summary", "", said::FIGURES);
            table::write(out, it);
        });
    }
    let parts = layout::parts(it);
    for (at, part) in parts.iter().enumerate() {
        let subtitle = if at == 0 { it.subtitle.clone() } else { said::CONTINUED.to_owned() };
        let notes = if at + 1 == parts.len() { &notes } else { "" };
        exhibit(out, &it.title, &subtitle, notes, |out| table::part(out, it, part));
    }
}

fn exhibit(
    out: &mut Markup,
    title: &str,
    subtitle: &str,
    notes: &str,
    content: impl FnOnce(&mut Markup),
) {
    out.block("div", "exhibit", |out| {
        out.block("div", "caption", |out| {
            out.element("h3", "", title);
            out.element("p", "muted", subtitle);
        });
        content(out);
        out.element("p", "note", notes);
    });
}
