//! A chart as a file that stands alone: its title and scope around it, and no style sheet.

use gloo_file::ObjectUrl;
use js_sys::Promise;
use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Element, HtmlImageElement, XmlSerializer};

use crate::{
    browser::{BrowserError, download},
    charts::{
        marks::{Drawing, number, printable},
        ruler, text,
    },
};

const NAMESPACE: Option<&str> = Some("http://www.w3.org/2000/svg");
const MARGIN: f64 = 20.0;
const LINE: f64 = 17.0;
/// Pixels of a PNG for each of the screen's, which keeps it sharp on a slide.
const DENSITY: f64 = 2.0;
const PATH_STYLE: [&str; 8] = [
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-dasharray",
    "stroke-linecap",
    "stroke-linejoin",
    "stroke-opacity",
];
const TEXT_STYLE: [&str; 3] = ["fill", "font-weight", "text-anchor"];

pub struct Picture {
    markup: String,
    width: f64,
    height: f64,
}

impl Picture {
    /// Of the chart within `body`, in the colours that it has on the screen.
    pub fn of(
        body: &Element,
        drawing: &Drawing,
        title: &str,
        captions: &[String],
    ) -> Result<Picture, BrowserError> {
        let captions: Vec<_> = captions.iter().flat_map(|c| wrap(c, drawing.width)).collect();
        let top = MARGIN + 28.0 + LINE * captions.len() as f64;
        let (width, height) = (drawing.width + 2.0 * MARGIN, top + drawing.height + MARGIN);
        let svg = document().create_element_ns(NAMESPACE, "svg")?;
        let size = [("width", &*number(width)), ("height", &*number(height))];
        set(&svg, &size)?;
        let frame = format!("0 0 {} {}", size[0].1, size[1].1);
        set(
            &svg,
            &[("viewBox", &frame), ("font-family", &ruler::font_family()), ("font-size", "12")],
        )?;
        append(&svg, "title", &[])?.set_text_content(Some(&printable(title)));
        append(&svg, "rect", &[size[0], size[1], ("fill", &style(body, "--surface")?)])?;

        let write = |words: &str, y: f64, look: &[(&str, &str)]| {
            let line = append(&svg, "text", &[("x", &number(MARGIN)), ("y", &number(y))])?;
            line.set_text_content(Some(&printable(words)));
            set(&line, look)
        };
        let ink = style(body, "--text")?;
        let heading = [("fill", &*ink), ("font-size", "14"), ("font-weight", "600")];
        write(&text::fit(title, drawing.width * 0.8), MARGIN + 12.0, &heading)?;
        for (index, caption) in captions.iter().enumerate() {
            let y = MARGIN + 31.0 + LINE * index as f64;
            write(caption, y, &[("fill", &style(body, "--muted")?)])?;
        }
        let shift = format!("translate({} {})", number(MARGIN), number(top));
        copy_marks(body, &append(&svg, "g", &[("transform", &shift)])?)?;
        Ok(Picture { markup: XmlSerializer::new()?.serialize_to_string(&svg)?, width, height })
    }

    pub fn svg(&self) -> Blob {
        download::blob_of(self.markup.as_bytes(), "image/svg+xml")
    }

    pub async fn png(&self) -> Result<Blob, BrowserError> {
        let (image, url) = (HtmlImageElement::new()?, ObjectUrl::from(self.svg()));
        image.set_src(&url);
        JsFuture::from(image.decode()).await?;
        let (canvas, context) = ruler::canvas().ok_or(BrowserError::NoCanvas)?;
        canvas.set_width((self.width * DENSITY) as u32);
        canvas.set_height((self.height * DENSITY) as u32);
        context.scale(DENSITY, DENSITY)?;
        context.draw_image_with_html_image_element(&image, 0.0, 0.0)?;
        let blob = Promise::new(&mut |resolve, reject| {
            if let Err(error) = canvas.to_blob(&resolve) {
                drop(reject.call1(&JsValue::NULL, &error));
            }
        });
        Ok(JsFuture::from(blob).await?.dyn_into()?)
    }
}

fn copy_marks(body: &Element, group: &Element) -> Result<(), BrowserError> {
    let marks = body.query_selector_all(".canvas > svg > *")?;
    for mark in (0..marks.length()).filter_map(|index| marks.get(index)) {
        let copy: Element = group.append_child(&mark.clone_node_with_deep(true)?)?.unchecked_into();
        copy.remove_attribute("class")?;
        let properties = if copy.tag_name() == "text" { &TEXT_STYLE[..] } else { &PATH_STYLE };
        for property in properties {
            copy.set_attribute(property, &style(mark.unchecked_ref(), property)?)?;
        }
    }
    Ok(())
}

fn style(element: &Element, property: &str) -> Result<String, BrowserError> {
    let style = window().get_computed_style(element)?.ok_or(BrowserError::NoComputedStyle)?;
    Ok(style.get_property_value(property)?)
}

fn set(element: &Element, attributes: &[(&str, &str)]) -> Result<(), BrowserError> {
    Ok(attributes.iter().try_for_each(|(name, value)| element.set_attribute(name, value))?)
}

fn append(
    parent: &Element,
    tag: &str,
    attributes: &[(&str, &str)],
) -> Result<Element, BrowserError> {
    let element = document().create_element_ns(NAMESPACE, tag)?;
    set(&element, attributes)?;
    parent.append_child(&element)?;
    Ok(element)
}

fn wrap(sentence: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text::width(&format!("{line} {word}")) <= room => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(text::fit(word, room)),
        }
    }
    lines
}
