//! Standard output for results and standard error for the rest.
//!
//! Commands use these in place of `println!` and `eprintln!`, which panic on a closed pipe.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;

use super::{Error, Result};
use crate::disk::OutputFile;
use engine::input::Problems;

/// Buffered standard output, for use with `write!` and `writeln!`.
pub(super) struct Out(BufWriter<Sink>);

enum Sink {
    Stdout,
    Stderr,
    Memory(Vec<u8>),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout => io::stdout().write(bytes),
            Self::Stderr => io::stderr().write(bytes),
            Self::Memory(kept) => kept.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout => io::stdout().flush(),
            Self::Stderr | Self::Memory(_) => Ok(()),
        }
    }
}

impl Out {
    pub fn new() -> Self {
        Self(BufWriter::new(Sink::Stdout))
    }

    /// The text that `print` would have printed.
    pub fn capture(print: impl FnOnce(&mut Self) -> Result) -> Result<String> {
        let mut out = Self(BufWriter::new(Sink::Memory(Vec::new())));
        print(&mut out)?;
        Ok(match out.0.into_inner() {
            Ok(Sink::Memory(kept)) => String::from_utf8_lossy(&kept).into_owned(),
            _ => String::new(),
        })
    }

    /// Prints to standard error from here on, because an output file has standard output.
    pub fn divert_to_stderr(&mut self) -> Result {
        self.flush()?;
        *self.0.get_mut() = Sink::Stderr;
        Ok(())
    }

    /// What `write!` calls.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result {
        self.0.write_fmt(text).map_err(write_failure)
    }

    /// Prints the one object that `--json` asks for.
    pub fn json(&mut self, value: &impl Serialize) -> Result {
        serde_json::to_writer_pretty(&mut self.0, value).map_err(|it| write_failure(it.into()))?;
        writeln!(self)
    }

    /// Prints rows in columns, with no ruled lines. Columns of figures are set to the right.
    ///
    /// `headings` may be empty.
    pub fn table<Row: IntoIterator<Item: ToString>>(
        &mut self,
        headings: &[&str],
        rows: impl IntoIterator<Item = Row>,
    ) -> Result {
        let rows: Vec<Vec<_>> = rows
            .into_iter()
            .map(|row| row.into_iter().map(|it| it.to_string()).collect())
            .collect();
        let mut table = Table::new();
        table.load_style(presets::NOTHING).add_rows(&rows);
        if !headings.is_empty() {
            table.set_header(headings);
        }
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((2, 0));
            if rows.iter().filter_map(|row| row.get(index)).all(|cell| is_figure(cell)) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(self, "{}", table.trim_fmt())
    }

    /// Writes `text` to `file` if there is one, and otherwise prints it.
    pub fn or_file(&mut self, file: Option<OutputFile>, text: &str) -> Result {
        match file {
            Some(file) => Ok(file.write(text)?),
            None => write!(self, "{text}"),
        }
    }

    /// Sends what has been written so far, as before a long wait.
    pub fn flush(&mut self) -> Result {
        self.0.flush().map_err(write_failure)
    }
}

fn is_figure(cell: &str) -> bool {
    cell.trim_start_matches(['+', '-', '−', '<', '>']).chars().next().is_none_or(char::is_numeric)
        && !cell.contains(char::is_alphabetic)
}

fn write_failure(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Error::PipeClosed,
        _ => Error::failed(format!("cannot write to standard output: {error}")),
    }
}

/// Prints a line to standard error. If that fails there is nowhere left to say so.
pub(super) fn note(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}

/// Prints errors and warnings to standard error, in colour if that is a terminal.
pub(super) fn show(problems: &Problems) {
    let text = problems.render(true);
    if !text.is_empty() {
        _ = writeln!(anstream::stderr(), "{text}");
    }
}
