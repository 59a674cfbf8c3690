//! What is wrong with an input, where, and what to do about it.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use super::{Origin, Source, printable};

/// The most errors, and the most warnings, that are kept in full. The rest are only counted.
const MOST_KEPT: usize = 50;

/// Everything that is wrong with an input. Printing it shows each problem on its line of the file.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Problems {
    errors: Tally,
    warnings: Tally,
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Tally {
    kept: Vec<Problem>,
    count: usize,
}

/// One thing that is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    message: String,
    help: Option<String>,
    #[serde(flatten)]
    place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Place {
    file: String,
    line: usize,
    /// The text of that line, or the part of it that matters.
    #[serde(skip)]
    excerpt: String,
    /// What to underline in the excerpt.
    #[serde(skip)]
    span: Range<usize>,
}

impl Problems {
    /// What stops the input from being used; only the first of a great many.
    pub fn errors(&self) -> &[Problem] {
        &self.errors.kept
    }

    /// What is allowed but probably not meant; only the first of a great many.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings.kept
    }

    pub fn merge(&mut self, other: Self) {
        self.errors.merge(other.errors);
        self.warnings.merge(other.warnings);
    }

    pub fn warn(&mut self, warning: Problem) {
        self.warnings.add(|| warning);
    }

    /// The text for a terminal, which is empty if there are no problems.
    pub fn render(&self, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let mut parts = Vec::new();
        for (tally, level, noun) in
            [(&self.warnings, Level::WARNING, "warnings"), (&self.errors, Level::ERROR, "errors")]
        {
            parts.extend(tally.kept.iter().map(|each| each.render(&level, &renderer)));
            if tally.count > tally.kept.len() {
                parts.push(format!("{} of {} {noun} are shown", tally.kept.len(), tally.count));
            }
        }
        parts.join("\n\n")
    }
}

impl Tally {
    fn add(&mut self, problem: impl FnOnce() -> Problem) {
        self.count += 1;
        if self.kept.len() < MOST_KEPT {
            self.kept.push(problem());
        }
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.kept.extend(other.kept);
        self.kept.truncate(MOST_KEPT);
    }

    fn sort(&mut self) {
        self.kept.sort_by_cached_key(|each| (each.file().map(str::to_owned), each.line()));
    }
}

impl From<Problem> for Problems {
    fn from(error: Problem) -> Self {
        Self { errors: Tally { kept: vec![error], count: 1 }, ..Self::default() }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

/// The same as `Display`, since `unwrap` and a `main` that returns an error print this.
impl fmt::Debug for Problems {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Problems {}

impl Problem {
    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn advice(&self) -> Option<&str> {
        self.help.as_deref()
    }

    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.file.as_str())
    }

    /// The line that it is on, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// A problem that has no place yet.
    pub fn error(message: impl AsRef<str>) -> Self {
        Self { message: abridged(message.as_ref()), help: None, place: None }
    }

    pub fn help(self, help: impl AsRef<str>) -> Self {
        Self { help: Some(abridged(help.as_ref())), ..self }
    }

    /// The same, at these bytes of `source`.
    pub fn at(self, source: &Source, span: Range<usize>) -> Self {
        const MARGIN: usize = 200;
        let text = source.text.as_str();
        let boundary = |from: usize| {
            (0..=from.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or_default()
        };
        let start = boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let from = line_start.max(boundary(start.saturating_sub(MARGIN)));
        let to = line_end.min(boundary(start + MARGIN));
        let end = boundary(span.end).clamp(start, to);
        let [before, marked, after] =
            [from..start, start..end, end..to].map(|part| printable(&text[part]));
        let place = Place {
            file: source.name.clone(),
            line: 1 + text[..start].matches('\n').count(),
            span: before.len()..before.len() + marked.len(),
            excerpt: [before, marked, after].concat(),
        };
        Self { place: Some(place), ..self }
    }

    fn render(&self, level: &Level<'static>, renderer: &Renderer) -> String {
        let title = Group::with_title(level.clone().primary_title(&self.message));
        let Some(place) = &self.place else {
            // Rendered together, the two lines would have a gutter between them and nothing in it.
            let help =
                self.help.iter().map(|it| Group::with_title(Level::HELP.secondary_title(it)));
            let lines = std::iter::once(title).chain(help).map(|line| renderer.render(&[line]));
            return lines.collect::<Vec<_>>().join("\n");
        };
        let snippet = Snippet::source(&place.excerpt)
            .path(&place.file)
            .line_start(place.line)
            .annotation(AnnotationKind::Primary.span(place.span.clone()));
        let help = self.help.iter().map(|it| Level::HELP.message(it));
        renderer.render(&[title.element(snippet).elements(help)])
    }
}

/// One line: `file:line: message (advice)`.
impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { file, line, .. }) = &self.place {
            write!(formatter, "{file}:{line}: ")?;
        }
        formatter.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(formatter, " ({help})"))
    }
}

/// A message, which may quote anything from a file at any length, made safe and short.
pub fn abridged(message: &str) -> String {
    match message.char_indices().nth(800) {
        Some((end, _)) => printable(&message[..end]) + "…",
        None => printable(message),
    }
}

/// Collects problems while an input is read, so that reading can go on past each.
#[derive(Default)]
pub struct Log {
    problems: RefCell<Problems>,
    files: RefCell<Vec<PathBuf>>,
}

/// What was read from a sound input.
#[derive(Debug)]
pub struct Loaded<T> {
    pub value: T,
    pub warnings: Problems,
    /// The canonical path of every file that went into it.
    pub files: Vec<PathBuf>,
}

impl<T> Loaded<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Loaded<U> {
        Loaded { value: convert(self.value), warnings: self.warnings, files: self.files }
    }
}

impl Log {
    /// Notes an error. It is put into words only if it will be shown.
    pub fn error(&self, problem: impl FnOnce() -> Problem) {
        self.problems.borrow_mut().errors.add(problem);
    }

    pub fn warn(&self, problem: impl FnOnce() -> Problem) {
        self.problems.borrow_mut().warnings.add(problem);
    }

    /// Notes that `source` is being read.
    pub fn reading(&self, source: &Source) {
        self.problems.borrow_mut().merge(source.warnings.clone());
        if let Origin::File(path) = &source.origin {
            self.files.borrow_mut().push(path.clone());
        }
    }

    /// The value of `result`, or else notes its problems.
    pub fn take<T>(&self, result: Result<T, Problems>) -> Option<T> {
        result.map_err(|problems| self.problems.borrow_mut().merge(problems)).ok()
    }

    /// The verdict: `value` stands only if no error was noted. It is `None` only if one was.
    pub fn finish<T>(self, value: Option<T>) -> Result<Loaded<T>, Problems> {
        let mut problems = self.problems.into_inner();
        problems.errors.sort();
        problems.warnings.sort();
        assert!(value.is_some() || problems.errors.count > 0, "a failure was not reported");
        match value {
            Some(value) if problems.errors.count == 0 => {
                Ok(Loaded { value, warnings: problems, files: self.files.into_inner() })
            }
            _ => Err(problems),
        }
    }
}
