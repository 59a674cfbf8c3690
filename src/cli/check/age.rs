//! What is used of AGE's files, and what is not.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::{Check, json as described, text};
use crate::cli::args::heeded;
use crate::cli::{Out, Result, troops};
use crate::disk;
use app::import::age::Models;
use engine::input::{Problems, printable, values_of};
use engine::rules::Rules;

impl Check {
    pub(super) fn options(&self, out: &mut Out) -> Result {
        let file = heeded(disk::load_options(&self.file))?;
        let (options, rules) = (&file.value, self.rules.load_on(file.value.source())?);
        if self.json.wanted {
            return out.json(&json!({
                "kind": "age-options",
                "variables": options.variables,
                "unused_keys": options.unused_keys,
                "unused_lines": options.unused_lines,
                "changes": described::changes(&rules.value),
                "warnings": warnings([&file.warnings, &rules.warnings]),
            }));
        }
        writeln!(out, "{}: AGE options, with {}.", self.name(), options.account())?;
        let rows = options.variables.iter().map(|it| {
            [it.line.to_string(), it.name.into(), format!("shock.{}", it.key), it.value.to_string()]
        });
        out.table(&["line", "variable", "key", "value"], rows)?;
        print_list("Keys not used", &options.unused_keys, out)?;
        print_list("Lines of text not used", &options.unused_lines, out)?;
        writeln!(out)?;
        text::print_rules(&rules.value, out)
    }

    pub(super) fn models(&self, out: &mut Out) -> Result {
        let file = heeded(disk::load_models(&[&self.file]))?;
        let (models, rules) = (&file.value, self.rules.load_on(file.value.source()?)?);
        if self.json.wanted {
            return out.json(&json!({
                "kind": "age-models",
                "units": units(models, &rules.value),
                "left_out": models.left_out,
                "unused_keys": models.unused_keys,
                "unused_attributes": models.unused_attributes,
                "warnings": warnings([&file.warnings, &rules.warnings]),
            }));
        }
        writeln!(out, "{}: AGE models, with {}.", self.name(), models.account())?;
        if !models.types.is_empty() {
            let rows = models.types.iter().map(|it| {
                let figures = troops::figures(&rules.value.types[&it.key], &rules.value);
                [it.key.clone(), it.based_on.to_owned()].into_iter().chain(figures)
            });
            out.table(&[&["type", "based on"], &troops::HEADINGS[..]].concat(), rows)?;
        }
        let mut by_reason = BTreeMap::<_, Vec<_>>::new();
        for each in &models.left_out {
            let name = Path::new(&each.file).file_name().unwrap_or_default();
            by_reason.entry(&each.reason).or_default().push(name.display());
        }
        for (reason, files) in by_reason {
            print_list(&format!("Left out as {reason}"), files, out)?;
        }
        print_list("Attributes not used", &models.unused_attributes, out)?;
        print_list("Keys not used", &models.unused_keys, out)
    }

    fn name(&self) -> String {
        printable(&self.file.to_string_lossy())
    }
}

fn units(models: &Models, rules: &Rules) -> Value {
    let units = models.types.iter().map(|it| {
        let mut unit =
            json!({ "name": it.name, "type": it.key, "based_on": it.based_on, "file": it.file });
        let figures = values_of(&rules.types[&it.key]);
        figures.into_iter().for_each(|(key, value)| unit[key] = value);
        unit
    });
    units.collect()
}

fn warnings(all: [&Problems; 2]) -> Vec<String> {
    all.into_iter().flat_map(Problems::warnings).map(ToString::to_string).collect()
}

/// Prints a paragraph of `items`, unless there are none.
fn print_list(heading: &str, items: impl IntoIterator<Item: ToString>, out: &mut Out) -> Result {
    let items: Vec<_> = items.into_iter().map(|it| it.to_string()).collect();
    if items.is_empty() {
        return Ok(());
    }
    let layout = textwrap::Options::new(100)
        .initial_indent("  ")
        .subsequent_indent("  ")
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    writeln!(out, "\n{heading} ({}):\n{}", items.len(), textwrap::fill(&items.join(", "), layout))
}
