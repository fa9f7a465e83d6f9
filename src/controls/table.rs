//! A plain table of text.

use leptos::prelude::*;

/// A table that scrolls within its card. Headings are each a class and a text.
pub fn table(label: &str, headings: &[(&'static str, &str)], rows: Vec<AnyView>) -> AnyView {
    let heading = |&(class, text): &(&'static str, &str)| {
        view! { <th scope="col" class=class>{text.to_owned()}</th> }
    };
    let headings = headings.iter().map(heading).collect_view();
    view! {
        <div class="scroll" tabindex="0" role="group" aria-label=label.to_owned()>
            <table class="table"><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>
        </div>
    }
    .into_any()
}

pub fn row(class: &'static str, name: AnyView, cells: Vec<AnyView>) -> AnyView {
    view! { <tr class=class><th scope="row">{name}</th>{cells}</tr> }.into_any()
}

pub fn cell(class: &'static str, content: AnyView) -> AnyView {
    view! { <td class=class>{content}</td> }.into_any()
}

/// Users' text, cut to fit, and whole in its tooltip.
pub fn clipped(class: &str, text: &str) -> AnyView {
    let (class, title) = (format!("clip {class}"), text.to_owned());
    view! { <span class=class title=title>{text.to_owned()}</span> }.into_any()
}
