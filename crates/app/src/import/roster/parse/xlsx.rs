//! The sheets of an Excel workbook.
//!
//! calamine reads these too, but gives up at an error that it does not know, such as `#SPILL!`.

use std::collections::{HashMap, HashSet};

use roxmltree::Node;

use super::sheet::{Budget, Value, Worksheet};
use super::xml::{self, attribute, children, grandchildren, tag};
use super::{Parts, Unreadable};

const MAX_SHEETS: usize = 100;

/// Reads the workbook that is made of `parts`.
pub fn sheets(parts: &Parts) -> Result<Vec<Worksheet>, Unreadable> {
    let no_workbook = || Unreadable::new("it is not a spreadsheet", "save it as .xlsx or .csv");
    let main = links(parts, "")?.into_iter().find(|it| it.kind == "officeDocument");
    let path = main.map_or("xl/workbook.xml".to_owned(), |it| it.path);
    let workbook = xml::parse(part(parts, &path).ok_or_else(no_workbook)?)?;
    let tabs: Vec<_> = grandchildren(workbook.root_element(), "sheets").collect();
    if tabs.is_empty() {
        return Err(no_workbook());
    } else if tabs.len() > MAX_SHEETS {
        return Err(Unreadable::past(MAX_SHEETS, "sheets"));
    }
    let links = links(parts, &path)?;
    let shared = |kind: &str| {
        let link = links.iter().find(|it| it.kind == kind);
        let path = link.map_or_else(|| format!("xl/{kind}.xml"), |it| it.path.clone());
        xml::parse(part(parts, &path).unwrap_or("<none/>"))
    };
    let mut reader = Reader {
        strings: children(shared("sharedStrings")?.root_element(), "si").map(string).collect(),
        styles: styles(shared("styles")?.root_element()),
        budget: Budget::default(),
    };
    let is_stale =
        children(workbook.root_element(), "calcPr").any(|it| is_on(it, "fullCalcOnLoad"));
    let (mut sheets, mut seen) = (Vec::new(), HashSet::new());
    for tab in tabs {
        let name = attribute(tab, "name").unwrap_or_default().to_owned();
        let link = links.iter().find(|it| Some(it.id.as_str()) == attribute(tab, "id"));
        let link = link.filter(|it| seen.insert(it.path.to_lowercase()));
        let is_hidden = attribute(tab, "state").is_some_and(|state| state != "visible");
        let Some(text) = link.and_then(|it| part(parts, &it.path)) else {
            // Excel lists an old module of macros as a hidden sheet that has no part.
            if is_hidden {
                continue;
            }
            return Err(Unreadable::damaged(format!("the sheet `{name}` is missing")));
        };
        let mut sheet = Worksheet { name, is_hidden, ..Worksheet::default() };
        reader.fill(&mut sheet, xml::parse(text)?.root_element(), is_stale)?;
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// How one part of a workbook refers to another.
struct Link {
    id: String,
    kind: String,
    path: String,
}

/// The links of the part at `path` or, if that is empty, of the whole file.
fn links(parts: &Parts, path: &str) -> Result<Vec<Link>, Unreadable> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let list = xml::parse(part(parts, &format!("{folder}_rels/{name}.rels")).unwrap_or("<none/>"))?;
    let link = |node| {
        let target = attribute(node, "Target")?;
        Some(Link {
            id: attribute(node, "Id")?.to_owned(),
            kind: attribute(node, "Type")?.rsplit('/').next()?.to_owned(),
            path: resolved(folder, target),
        })
    };
    Ok(list.root_element().children().filter_map(link).collect())
}

/// The path of a `target` such as `../xl/styles.xml`, as seen from `folder`.
fn resolved(folder: &str, target: &str) -> String {
    let start = if target.starts_with('/') { "" } else { folder };
    let mut steps = Vec::new();
    for step in start.split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

fn part<'a>(parts: &'a Parts, path: &str) -> Option<&'a str> {
    let is_it = |name: &str| name.replace('\\', "/").eq_ignore_ascii_case(path);
    parts.iter().find(|(name, _)| is_it(name)).map(|(_, text)| text.as_str())
}

/// What the sheets of a workbook share.
struct Reader {
    strings: Vec<String>,
    styles: Vec<Style>,
    budget: Budget,
}

impl Reader {
    /// A workbook that `is_stale` asks to be calculated when it is opened.
    fn fill(
        &mut self,
        sheet: &mut Worksheet,
        root: Node<'_, '_>,
        is_stale: bool,
    ) -> Result<(), Unreadable> {
        // Some programs that calculate nothing write 0 as the result of every formula.
        let formulas = root.descendants().filter(|&it| children(it, "f").next().is_some());
        let mut results = formulas.map(stored);
        let has_results = !is_stale || results.any(|it| !matches!(it, None | Some("" | "0")));
        let (mut row, mut hidden) = (0, Vec::new());
        for cells in grandchildren(root, "sheetData") {
            row = number(cells, "r").unwrap_or(row + 1);
            hidden.extend(is_hidden(cells).then_some(row));
            let mut next = 0;
            for cell in children(cells, "c") {
                let at = attribute(cell, "r").and_then(position).unwrap_or((row, next));
                next = at.1 + 1;
                sheet.put(at, &self.value(cell, has_results)?, &mut self.budget)?;
            }
        }
        hidden.into_iter().for_each(|row| sheet.hide(row..row + 1));
        let columns = grandchildren(root, "cols").filter(|&it| is_hidden(it));
        let range = |it| Some(number(it, "min")?.saturating_sub(1)..number(it, "max")?);
        sheet.hidden_columns = columns.filter_map(range).collect();
        for merge in grandchildren(root, "mergeCells") {
            let corners = attribute(merge, "ref").and_then(|range| range.split_once(':'));
            if let Some((first, last)) = corners.and_then(|it| position(it.0).zip(position(it.1))) {
                sheet.merge(first.0..last.0 + 1, first.1..last.1 + 1, &mut self.budget)?;
            }
        }
        Ok(())
    }

    fn value(&self, cell: Node<'_, '_>, has_results: bool) -> Result<Value, Unreadable> {
        let [inline, formula] = ["is", "f"].map(|it| children(cell, it).next());
        let text = stored(cell).unwrap_or_default();
        Ok(match attribute(cell, "t") {
            _ if inline.is_some() => Value::typed(&inline.map(string).unwrap_or_default()),
            // The result of a formula may be an empty text.
            Some("str") if stored(cell).is_some() => Value::typed(&unescaped(text)),
            _ if formula.is_some() && (text.is_empty() || !has_results) => Value::Uncalculated,
            _ if text.is_empty() => Value::Text(String::new()),
            Some("s") => {
                let shared = text.trim().parse().ok().and_then(|at: usize| self.strings.get(at));
                Value::typed(shared.ok_or_else(|| Unreadable::damaged("some text is missing"))?)
            }
            Some("e") => Value::Error(text.to_owned()),
            Some("b") => Value::Text((text != "0").to_string()),
            Some("d") => Value::Date,
            _ => match self.styles.get(number(cell, "s").unwrap_or(0)) {
                Some(Style::Date) => Value::Date,
                Some(Style::Percentage) => Value::percentage(text),
                Some(Style::Plain) | None => Value::stored(text),
            },
        })
    }
}

fn stored<'a>(cell: Node<'a, '_>) -> Option<&'a str> {
    children(cell, "v").next().map(|value| value.text().unwrap_or_default())
}

/// Whether a row or a column is hidden, and not just folded away with its group.
fn is_hidden(node: Node<'_, '_>) -> bool {
    is_on(node, "hidden") && number(node, "outlineLevel").unwrap_or(0) == 0
}

fn is_on(node: Node<'_, '_>, name: &str) -> bool {
    matches!(attribute(node, name), Some("1" | "true"))
}

fn number(node: Node<'_, '_>, name: &str) -> Option<usize> {
    attribute(node, name)?.parse::<u32>().ok().map(|it| it as usize)
}

/// The row from 1 and the column from 0 of a cell such as `B12`.
fn position(address: &str) -> Option<(usize, usize)> {
    let (letters, digits) = address.split_at(address.find(|it: char| !it.is_ascii_alphabetic())?);
    let letters = Some(letters).filter(|it| it.len() <= 3)?.to_ascii_uppercase();
    let column = letters.bytes().fold(0, |sum, letter| sum * 26 + usize::from(letter - b'A') + 1);
    Some((digits.parse::<u32>().ok()? as usize, column.checked_sub(1)?))
}

/// The text of a string, which may be in runs of several styles.
fn string(node: Node<'_, '_>) -> String {
    let runs = node.children().filter(|&it| matches!(tag(it), "t" | "r"));
    let pieces = runs.flat_map(|it| it.descendants()).filter(|&it| tag(it) == "t");
    unescaped(&pieces.filter_map(|it| it.text()).collect::<String>())
}

/// Excel writes the characters that XML cannot hold like this: `_x000D_`.
fn unescaped(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = text.split_once("_x") {
        let escape = after.split_at_checked(4).and_then(|(code, rest)| {
            Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, rest.strip_prefix('_')?))
        });
        plain += before;
        plain += &escape.map_or("_x".to_owned(), |(character, _)| character.into());
        text = escape.map_or(after, |(_, rest)| rest);
    }
    plain + text
}

/// How a cell shows its number.
#[derive(Clone, Copy)]
enum Style {
    Plain,
    Percentage,
    /// As a date or a time.
    Date,
}

fn styles(root: Node<'_, '_>) -> Vec<Style> {
    let format = |it| Some((number(it, "numFmtId")?, Style::of(attribute(it, "formatCode")?)));
    let custom: HashMap<_, _> = grandchildren(root, "numFmts").filter_map(format).collect();
    let style = |node| {
        let id = number(node, "numFmtId").unwrap_or(0);
        custom.get(&id).copied().unwrap_or(match id {
            9 | 10 => Style::Percentage,
            14..=22 | 27..=36 | 45..=47 | 50..=58 => Style::Date,
            _ => Style::Plain,
        })
    };
    grandchildren(root, "cellXfs").map(style).collect()
}

impl Style {
    /// The style of a format such as `mmm-yy`, `0.0%` or `0" men"`.
    fn of(format: &str) -> Self {
        let (mut symbols, mut has_digits) = (format.chars(), false);
        while let Some(symbol) = symbols.next() {
            match symbol.to_ascii_lowercase() {
                '"' => _ = symbols.find(|&it| it == '"'),
                '[' => _ = symbols.find(|&it| it == ']'),
                '\\' | '_' | '*' => _ = symbols.next(),
                'd' | 'm' | 'y' | 'h' | 's' if !has_digits => return Self::Date,
                '%' => return Self::Percentage,
                '0' | '#' => has_digits = true,
                _ => {}
            }
        }
        Self::Plain
    }
}
