//! Pages that stand alone: one file each, with no script and nothing to fetch.
//!
//! A page is a template in `assets/templates` that extends `base.html`. Values are escaped.

use minijinja::value::Serde;
use minijinja::{
    Environment, UndefinedBehavior, default_auto_escape_callback, filters, functions, tests,
};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

/// Embeds `assets/templates/NAME` for each name.
macro_rules! embed {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../assets/templates/", $name)))),*]
    };
}

const TEMPLATES: &[(&str, &str)] = embed![
    "base.html",
    "style.css",
    "matchup.html",
    "lab.html",
    "lab.css",
    "blog.html",
    "sheet/page.html",
    "sheet/macros.html",
    "sheet/field.html",
    "sheet/house.html",
    "sheet/front.html",
    "sheet/back.html",
    "sheet/types.html",
    "sheet/cards.html",
    "sheet/style.css"
];

/// The page that `template` makes of `values`.
pub fn render(template: &str, values: &impl Serialize) -> String {
    let page = || {
        let mut environment = environment();
        TEMPLATES.iter().try_for_each(|&(name, text)| environment.add_template(name, text))?;
        environment.get_template(template)?.render(Serde(values))
    };
    page().expect("the templates are sound") + "\n"
}

/// It has only what the templates use, since a browser has to download all that it has.
fn environment() -> Environment<'static> {
    let mut environment = Environment::empty();
    environment.set_auto_escape_callback(default_auto_escape_callback);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.add_global("version", env!("CARGO_PKG_VERSION"));
    environment.add_function("range", functions::range);
    environment.add_test("in", tests::is_in);
    macro_rules! add_filters {
        ($($name:ident),*) => { $(environment.add_filter(stringify!($name), filters::$name);)* };
    }
    add_filters!(capitalize, first, items, join, length, list, safe, select);
    environment
}

/// `text` as a part of an address, which needs no further escaping in HTML or in Markdown.
pub fn in_address(text: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'=');
    utf8_percent_encode(text, ESCAPED).to_string()
}

/// The address that holds the picture `svg` itself.
pub fn data_address(svg: &str) -> String {
    format!("data:image/svg+xml,{}", in_address(svg))
}

/// The paragraphs of a user's `text`, which blank lines part.
pub fn paragraphs(text: &str) -> Vec<String> {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    lines.split(|it| it.is_empty()).filter(|it| !it.is_empty()).map(|it| it.join(" ")).collect()
}
