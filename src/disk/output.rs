//! A file of results, which is never left half written.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::{NamedTempFile, TempPath};

use super::folder_of;
use super::stream::Stream;

/// A place that has been found fit to write to. Nothing is there until it is written.
///
/// Check it before a long run, so that a slip in its name costs no time.
#[derive(Debug)]
pub struct OutputFile {
    /// As the user gave it.
    name: PathBuf,
    place: Place,
}

#[derive(Debug)]
enum Place {
    /// The file to make or replace, with links followed.
    File(PathBuf),
    /// The program's own standard output or error.
    Stream(Stream, File),
    /// A pipe, a device, or a file that the shell has opened, which is added to.
    Other,
}

/// Every scratch file that has been made. None is made or put in its place while this is locked.
static SCRATCH_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("will not write over `{0}`, which this command also uses")]
    IsInput(PathBuf),
    #[error("cannot write `{0}`: it is a folder, and a file's name is needed")]
    IsFolder(PathBuf),
    #[error("cannot write `{0}`: there is no folder `{folder}`", folder = folder_of(.0).display())]
    NoFolder(PathBuf),
    #[error("cannot write `{0}`: it is read-only")]
    ReadOnly(PathBuf),
    #[error("cannot write `{0}`: {1}")]
    Io(PathBuf, io::Error),
}

impl OutputFile {
    /// Checks that `path` can be written and is none of `inputs`, which are canonical paths.
    pub fn check(path: &Path, inputs: &[PathBuf]) -> Result<Self, WriteError> {
        let name = || path.to_owned();
        let failure = |error| WriteError::Io(name(), error);
        let at = |place| Self { name: name(), place };
        let file_name = path.file_name().filter(|_| !path.is_dir() && !ends_in_slash(path));
        let file_name = file_name.ok_or_else(|| WriteError::IsFolder(name()))?;
        let target = match path.metadata() {
            Ok(_) if path.canonicalize().is_ok_and(|it| inputs.contains(&it)) => {
                return Err(WriteError::IsInput(name()));
            }
            Ok(found) => match Stream::to(&found) {
                Some((stream, file)) => return Ok(at(Place::Stream(stream, file))),
                None if !found.is_file() || is_descriptor(path) => return Ok(at(Place::Other)),
                None => path.canonicalize().map_err(failure)?,
            },
            Err(_) if !folder_of(path).is_dir() => return Err(WriteError::NoFolder(name())),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(failure(error)),
            Err(_) => folder_of(path).canonicalize().map_err(failure)?.join(file_name),
        };
        if inputs.contains(&target) {
            return Err(WriteError::IsInput(name()));
        }
        if target.metadata().is_ok_and(|found| found.permissions().readonly()) {
            return Err(WriteError::ReadOnly(name()));
        }
        // Only a trial shows whether the folder will take a file.
        scratch_beside(&target).map_err(failure)?;
        Ok(at(Place::File(target)))
    }

    /// The canonical path of the file that it makes or replaces, unless it only adds to one.
    pub fn target(&self) -> Option<&Path> {
        if let Place::File(target) = &self.place { Some(target) } else { None }
    }

    /// Whether it is the program's standard output, by whatever name.
    pub fn is_stdout(&self) -> bool {
        matches!(self.place, Place::Stream(Stream::Output, _))
    }

    /// Writes the whole file at once.
    pub fn write(self, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
        let mut draft = self.begin()?;
        draft.write_all(contents.as_ref()).map_err(|error| draft.failure(error))?;
        draft.finish()
    }

    /// Starts a file that is written bit by bit.
    pub fn begin(self) -> Result<Draft, WriteError> {
        let opened = match self.place {
            Place::File(target) => scratch_beside(&target)
                .map(NamedTempFile::into_parts)
                .map(|(file, scratch)| (file, Some((scratch, target)))),
            Place::Stream(_, file) => Ok((file, None)),
            Place::Other => {
                OpenOptions::new().append(true).open(&self.name).map(|file| (file, None))
            }
        };
        match opened {
            Ok((file, swap)) => Ok(Draft { name: self.name, writer: BufWriter::new(file), swap }),
            Err(error) => Err(WriteError::Io(self.name, error)),
        }
    }
}

/// A file that is being written. If it is dropped unfinished, the disk is left as it was.
#[derive(Debug)]
pub struct Draft {
    name: PathBuf,
    writer: BufWriter<File>,
    /// The scratch file that takes the writes, and the file that it will replace.
    swap: Option<(TempPath, PathBuf)>,
}

impl Draft {
    /// Puts the file in its place, in one step.
    pub fn finish(self) -> Result<(), WriteError> {
        let Self { name, writer, swap } = self;
        let finish = || {
            let file = writer.into_inner()?;
            let Some((scratch, target)) = swap else { return Ok(()) };
            file.sync_all()?;
            drop(file);
            if let Ok(old) = target.metadata() {
                // Some file systems keep no permissions, which is no reason to lose the results.
                _ = fs::set_permissions(&scratch, old.permissions());
            }
            let _not_abandoned = scratch_files();
            Ok(scratch.persist(target)?)
        };
        finish().map_err(|error| WriteError::Io(name, error))
    }

    /// Puts the file's name to an error in writing it.
    pub fn failure(&self, error: io::Error) -> WriteError {
        WriteError::Io(self.name.clone(), error)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// A hidden file in the same folder, since a rename is one step only within a file system.
fn scratch_beside(target: &Path) -> io::Result<NamedTempFile> {
    // Opened here so that it has the permissions of any new file, and not a temporary file's.
    let create = |path: &Path| File::create_new(path);
    let mut made = scratch_files();
    let file =
        tempfile::Builder::new().prefix(".sabretache-").make_in(folder_of(target), create)?;
    made.push(file.path().to_owned());
    Ok(file)
}

fn scratch_files() -> MutexGuard<'static, Vec<PathBuf>> {
    SCRATCH_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished file, for a program that is about to end without unwinding.
///
/// A thread that goes on to begin or finish a file waits for ever.
pub fn abandon_drafts() {
    let made = scratch_files();
    made.iter().for_each(|path| _ = fs::remove_file(path));
    std::mem::forget(made);
}

/// Whether `path` names one of the program's open descriptors, behind which may be a file.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/fd", "/proc/self/fd"].iter().any(|folder| path.starts_with(folder))
}

fn ends_in_slash(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_draft_leaves_the_disk_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("results.csv");
        fs::write(&path, "old").unwrap();

        let mut draft = OutputFile::check(&path, &[]).unwrap().begin().unwrap();
        draft.write_all(b"half").and_then(|()| draft.flush()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        drop(draft);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
