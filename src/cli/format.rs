//! What the commands write, and the file names that would promise something else.

use std::path::Path;

use super::{Error, Result};

#[derive(Clone, Copy)]
pub(super) enum Format {
    Svg,
    Html,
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
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let own = self.extensions();
        if own.contains(&extension.as_str()) || !TELLING.split(' ').any(|it| it == extension) {
            return Ok(());
        }
        let (name, better) = (path.display(), path.with_extension(own[0]));
        Err(Error::usage(
            format!("`{name}` would hold {}, and not what `.{extension}` promises", self.name()),
            format!("name it `{}`{}", better.display(), self.advice(&extension)),
        ))
    }

    /// Its usual extension, and any others under which it opens as it should.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Svg => &["svg", "xml", "html", "htm"],
            Self::Html => &["html", "htm"],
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
            Self::Html => "a web page",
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
            (Self::Svg, _) => "; a browser shows and prints it, and a drawing program converts it",
            (Self::Html, "pdf") => ", open it in a browser, and print it to PDF",
            (Self::Csv, "html" | "htm" | "pdf") => ", or use `--report` for a page",
            (Self::Csv, "json" | "jsonl") => ", or add `--json` to print JSON",
            (Self::Csv, _) => ", which any spreadsheet opens",
            (Self::Record, "html" | "htm") => "; `replay --html` makes a page of it",
            _ => "",
        }
    }
}
