//! A report as a page of text.

use crate::cli::{Out, Result};
use app::report::lab::{Block, Report, TextTable};

const WIDTH: usize = 96;

/// Prints all of `report` but its pictures.
pub fn print(out: &mut Out, report: &Report<'_>) -> Result {
    writeln!(out, "{}\n{}\n\n{}", report.title, report.heading, wrapped(&report.verdict, ""))?;
    for warning in &report.warnings {
        writeln!(out, "{}", wrapped(warning, "Warning: "))?;
    }
    for block in &report.blocks {
        match block {
            Block::Paragraph(text) | Block::Note(text) => writeln!(out, "\n{}", wrapped(text, ""))?,
            Block::List(items) => {
                items.iter().try_for_each(|item| writeln!(out, "{}", wrapped(item, "  - ")))?;
            }
            Block::Lead(title) => writeln!(out, "\n{title}:")?,
            Block::Numbered(items) => {
                (1..).zip(items).try_for_each(|(at, item)| {
                    writeln!(out, "{}", wrapped(item, &format!("  {at}. ")))
                })?;
            }
            Block::Commands(lines) => lines.iter().try_for_each(|it| writeln!(out, "  {it}"))?,
            Block::Table(TextTable { headings, rows }) => {
                writeln!(out)?;
                out.table(&Vec::from_iter(headings.iter().map(String::as_str)), rows)?;
            }
            Block::Section(_) | Block::Figures(_) => {}
        }
    }
    Ok(())
}

fn wrapped(text: &str, lead: &str) -> String {
    let hang = " ".repeat(lead.len());
    let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(&hang);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}
