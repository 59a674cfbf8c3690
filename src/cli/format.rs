//! What the commands write, and the file names that would promise something else.

use std::path::Path;

use super::{Error, Result};

#[derive(Clone, Copy)]
pub(super) enum Format {
    Svg,
    Png,
    Html,
    Markdown,
    Csv,
    Json,
    Toml,
    Record,
    AgeOptions,
}

/// The extensions that name a format. Any other, such as `txt` or `bak`, promises nothing.
const TELLING: &str = "svg html htm csv json jsonl ndjson toml opt mdl yaml yml xml md \
    png jpg jpeg gif webp avif heic bmp tif tiff ico svgz eps ps emf wmf pdf \
    tsv xls xlsx xlsm xlsb ods numbers parquet sqlite doc docx odt rtf pages epub ppt pptx odp \
    ros rosz cat catz gst gstz zip gz bz2 xz zst 7z tar tgz mp4 webm";

impl Format {
    /// Refuses a name whose extension is that of another format.
    pub fn check(self, path: &Path) -> Result {
        let (extension, own) = (extension_of(path), self.extensions());
        if self.is_named_by(path) || !TELLING.split(' ').any(|it| it == extension) {
            return Ok(());
        }
        let (name, better) = (path.display(), path.with_extension(own[0]));
        Err(Error::usage(
            format!("`{name}` would hold {}, and not what `.{extension}` promises", self.name()),
            format!("name it `{}`{}", better.display(), self.advice(&extension)),
        ))
    }

    pub fn is_named_by(self, path: &Path) -> bool {
        self.extensions().contains(&extension_of(path).as_str())
    }

    /// Its usual extension, and any others under which it opens as it should.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Svg => &["svg", "xml", "html", "htm"],
            Self::Png => &["png"],
            Self::Html => &["html", "htm"],
            Self::Markdown => &["md", "markdown"],
            Self::Csv => &["csv"],
            Self::Json => &["json", "yaml", "yml"],
            Self::Toml => &["toml"],
            Self::Record => &["jsonl", "ndjson", "json"],
            Self::AgeOptions => &["opt"],
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Svg => "an SVG picture",
            Self::Png => "a PNG picture",
            Self::Html => "a web page",
            Self::Markdown => "Markdown",
            Self::Csv => "CSV",
            Self::Json => "JSON",
            Self::Toml => "TOML",
            Self::Record => "a record in JSON Lines",
            Self::AgeOptions => "AGE options",
        }
    }

    /// How to get what was wanted, as the end of a sentence.
    fn advice(self, wanted: &str) -> &'static str {
        match (self, wanted) {
            (Self::Svg, _) => ", which a browser shows and prints, or end the name in `.png`",
            (Self::Html, "pdf") => ", open it in a browser, and print it to PDF",
            (Self::Csv, "html" | "htm" | "pdf") => ", or use `--report` for a page",
            (Self::Csv, "json" | "jsonl") => ", or add `--json` to print JSON",
            (Self::Csv, _) => ", which any spreadsheet opens",
            (Self::Record, "html" | "htm") => "; `replay --html` makes a page of it",
            _ => "",
        }
    }
}

fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
