//! `sabretache blog`

use std::path::PathBuf;

use clap::Args;

use super::png::Painter;
use super::{Error, Format, Out, Result, args};
use crate::disk;
use app::report::blog::{Picture, Post};
use engine::input::counted;

/// Write a recorded battle as a post for a blog, with a picture of each turn
#[derive(Args)]
pub(super) struct Blog {
    /// A file that `fight --record` or `play` wrote
    record: PathBuf,
    /// Write one web page, or Markdown with its pictures in files beside it
    #[arg(long, value_name = "FILE.html|FILE.md")]
    out: PathBuf,
    /// Make the pictures PNG files, which any blog takes, in place of SVG
    #[arg(long)]
    png: bool,
}

impl Blog {
    pub fn run(self, out: &mut Out) -> Result {
        let loaded = args::heeded(disk::load_record(&self.record))?;
        let is_markdown = Format::Markdown.is_named_by(&self.out);
        let format = if is_markdown { Format::Markdown } else { Format::Html };
        let page = out.required_file(format, &self.out, &loaded.files)?;
        let mut post = Post::of(&loaded.value);
        let mut beside = String::new();
        if is_markdown || self.png {
            if page.target().is_none() {
                let message = format!("`{}` has no folder for the pictures", self.out.display());
                return Err(Error::usage(message, "give `--out` the name of a file"));
            }
            let names = self.write_pictures(&mut post, out, &loaded.files)?;
            beside =
                format!(", and {} beside it, from {}", counted(names.len(), "picture"), names[0]);
        }
        page.write(if is_markdown { post.to_markdown() } else { post.to_html() })?;
        writeln!(out, "Wrote {}{beside}.", self.out.display())
    }

    /// Gives each picture a file, named after the post's, and returns their names.
    fn write_pictures(
        &self,
        post: &mut Post,
        out: &mut Out,
        inputs: &[PathBuf],
    ) -> Result<Vec<String>> {
        let stem = self.out.file_stem().unwrap_or_default().to_string_lossy();
        let painter = self.png.then(Painter::new);
        let (format, extension) =
            if self.png { (Format::Png, "png") } else { (Format::Svg, "svg") };
        let write = |picture: &mut Picture| {
            let name = format!("{stem}-{}.{extension}", picture.name);
            let file = out.required_file(format, &self.out.with_file_name(&name), inputs)?;
            match &painter {
                Some(painter) => file.write(painter.png(&picture.svg))?,
                None => file.write(&picture.svg)?,
            }
            picture.link(&name);
            Ok(name)
        };
        post.pictures().map(write).collect()
    }
}
