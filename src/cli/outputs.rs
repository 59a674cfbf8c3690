//! Checking the files that options such as `--out` name, before any work is done.

use std::path::{Path, PathBuf};

use super::{Error, Format, Out, Result};
use crate::disk::OutputFile;

impl Out {
    /// Checks that `path` can take a file of `format`, and is none of the canonical `inputs`.
    ///
    /// If it is standard output, the file has that to itself.
    pub fn required_file(
        &mut self,
        format: Format,
        path: &Path,
        inputs: &[PathBuf],
    ) -> Result<OutputFile> {
        let file = OutputFile::check(path, inputs)?;
        format.check(path)?;
        if file.is_stdout() {
            self.divert_to_stderr()?;
        }
        Ok(file)
    }

    /// The same for an option that may not have been given.
    pub fn file(
        &mut self,
        format: Format,
        path: Option<&Path>,
        inputs: &[PathBuf],
    ) -> Result<Option<OutputFile>> {
        path.map(|path| self.required_file(format, path, inputs)).transpose()
    }

    /// The same for several, which must also differ from each other.
    pub fn files<const N: usize>(
        &mut self,
        wanted: [(Format, &Option<PathBuf>); N],
        inputs: &[PathBuf],
    ) -> Result<[Option<OutputFile>; N]> {
        let (mut files, mut taken) = ([const { None }; N], inputs.to_vec());
        for (file, (format, path)) in files.iter_mut().zip(wanted) {
            *file = self.file(format, path.as_deref(), &taken)?;
            taken.extend(file.as_ref().and_then(OutputFile::target).map(PathBuf::from));
        }
        Ok(files)
    }

    /// The same for a scenario or rules, which may be their owner's work and beyond making again.
    pub fn own_work(
        &mut self,
        path: Option<&Path>,
        inputs: &[PathBuf],
        force: bool,
    ) -> Result<Option<OutputFile>> {
        let file = self.file(Format::Toml, path, inputs)?;
        let replaced = file.as_ref().and_then(OutputFile::target);
        let holds_work = replaced.is_some_and(|it| it.metadata().is_ok_and(|it| it.len() > 0));
        match path {
            Some(path) if holds_work && !force => Err(Error::usage(
                format!("`{}` already exists", path.display()),
                "choose another name, or add `--force` to replace it",
            )),
            _ => Ok(file),
        }
    }
}
