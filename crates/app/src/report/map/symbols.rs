//! Draws the symbols of `assets/symbols.xml`, which explains its own notation.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use roxmltree::Document;
use svg::Node;
use svg::node::Text;
use svg::node::element::{Element, Group};

use super::{Ink, pen};
use engine::scenario::{Scenario, SideId};

/// What a map looks like. The page is given the same text.
pub(crate) const SYMBOLS: &str = include_str!("../../../assets/symbols.xml");
pub(super) const BADGE: f64 = 13.0;

static DOCUMENT: LazyLock<Document<'_>> =
    LazyLock::new(|| Document::parse(SYMBOLS).expect("the symbols are well formed"));

/// An element of the file.
type Part = roxmltree::Node<'static, 'static>;

/// What a symbol is told about the thing that it stands for.
#[derive(Clone, Default)]
pub(super) struct Facts(BTreeMap<&'static str, String>);

/// The shapes of `symbol`. Each of its parts is drawn for all the `things` before the next is.
pub(super) fn draw(symbol: &str, things: &[Facts]) -> Vec<Element> {
    let mut things = things.to_vec();
    ["inks", symbol].into_iter().flat_map(|name| shapes(find(name), &mut things)).collect()
}

fn find(symbol: &str) -> Part {
    let mut symbols = DOCUMENT.root_element().children();
    symbols.find(|it| it.has_tag_name(symbol)).expect("every symbol that is named is defined")
}

fn shapes(parent: Part, things: &mut [Facts]) -> Vec<Element> {
    let mut drawn = Vec::new();
    for part in parent.children().filter(Part::is_element) {
        let when = part.attribute("when").unwrap_or_default();
        for facts in things.iter_mut().filter(|facts| facts.meet(when)) {
            let attributes = part.attributes().filter(|it| it.name() != "when");
            let attributes: Vec<_> =
                attributes.map(|it| (it.name(), facts.fill(it.value()))).collect();
            match part.tag_name().name() {
                "let" => facts.0.extend(attributes),
                "use" => {
                    let facts = Facts(facts.0.clone().into_iter().chain(attributes).collect());
                    drawn.extend(draw(&facts.fill("{symbol}"), &[facts]));
                }
                tag => {
                    let mut element = Element::new(tag);
                    attributes.into_iter().for_each(|(name, value)| element.assign(name, value));
                    if let Some(text) = part.text().filter(|text| !text.trim().is_empty()) {
                        element.append(Text::new(facts.fill(text)));
                    }
                    let children = shapes(part, std::slice::from_mut(facts));
                    children.into_iter().for_each(|child| element.append(child));
                    drawn.push(element);
                }
            }
        }
    }
    drawn
}

impl Facts {
    /// Those of a thing that belongs to `side`.
    pub fn of_side(scenario: &Scenario, side: SideId) -> Self {
        let Ink { dark, full, pale } = Ink::of(scenario, side);
        Self::default()
            .and("side", side as u8)
            .and("dark", dark)
            .and("full", full)
            .and("pale", pale)
    }

    /// The same with one more.
    pub fn and(mut self, name: &'static str, value: impl ToString) -> Self {
        self.0.insert(name, value.to_string());
        self
    }

    /// Adds to `group` the shapes of `symbol` for this thing.
    pub fn draw(&self, symbol: &str, group: Group) -> Group {
        draw(symbol, std::slice::from_ref(self)).into_iter().fold(group, Group::add)
    }

    /// Whether all the `conditions` hold.
    pub fn meet(&self, conditions: &str) -> bool {
        conditions.split_whitespace().all(|condition| {
            let test = condition.trim_start_matches('!');
            let holds = if let Some((name, values)) = test.split_once('=') {
                self.0.get(name).is_some_and(|fact| values.split('|').any(|value| value == fact))
            } else if let Some((more, less)) = test.split_once('>') {
                self.number(more) > self.number(less)
            } else {
                self.0.get(test).is_some_and(|fact| fact != "false")
            };
            holds != condition.starts_with('!')
        })
    }

    /// `text` with each pair of braces replaced by its value.
    fn fill(&self, text: &str) -> String {
        let pieces = text.split('{').map(|piece| match piece.split_once('}') {
            Some((name, rest)) if self.0.contains_key(name) => self.0[name].clone() + rest,
            Some((formula, rest)) => format!("{}{rest}", pen::short(self.evaluate(formula))),
            None => piece.to_owned(),
        });
        pieces.collect()
    }

    fn evaluate(&self, formula: &str) -> f64 {
        let product = |term: &str| term.split('*').map(|it| self.number(it)).product::<f64>();
        let sum = |terms: &str| terms.replace(" - ", "+-1*").split('+').map(product).sum();
        let sums = formula.trim_start_matches("min(").trim_end_matches(')').split(',');
        sums.map(sum).fold(f64::NAN, f64::min)
    }

    fn number(&self, word: &str) -> f64 {
        self.0.get(word.trim()).map_or(word.trim(), String::as_str).parse().unwrap_or(f64::NAN)
    }
}
