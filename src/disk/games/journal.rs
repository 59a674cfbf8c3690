//! A game's record on the disk. Opening it changes no byte, and saving destroys no line unasked.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::NamedTempFile;

use crate::disk::folder_of;
use app::{Journal, StoreError};
use engine::input::Origin;
use engine::record::{Line, Record};

/// The folder, beside the games, for a file that had to be written anew.
const REPLACED: &str = "replaced";

/// A record's file, as it was when it was last read or written.
pub(super) struct RecordFile {
    path: PathBuf,
    stamp: Stamp,
    /// Where the header and each line end, if lines can be added to the file as it stands.
    ends: Option<Vec<u64>>,
}

/// What changes when a file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    length: u64,
    pub modified: SystemTime,
}

impl Stamp {
    pub fn of(path: &Path) -> io::Result<Self> {
        let metadata = path.symlink_metadata()?;
        Ok(Self { length: metadata.len(), modified: metadata.modified()? })
    }
}

impl RecordFile {
    /// Writes a record whole or not at all, unless there is a file of that name.
    pub fn create(path: &Path, text: &str) -> io::Result<()> {
        draft(path, text)?.persist_noclobber(path)?;
        sync_folder_of(path);
        Ok(())
    }

    pub fn open(path: &Path) -> Result<(Record, Self), StoreError> {
        let (stamp, bytes) = (Stamp::of(path)?, fs::read(path)?);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let source = Record::source(&name, &bytes, Origin::Text)?;
        let record = Record::load(&source)?.value;

        // An editor may have left another encoding, other line endings or blank lines.
        let ends = line_ends(&source.text);
        let is_as_written = bytes.starts_with(source.text.as_bytes())
            && ends.len() == 1 + record.lines().len()
            && source.text.lines().all(|line| !line.trim().is_empty());
        Ok((record, Self { path: path.into(), stamp, ends: is_as_written.then_some(ends) }))
    }

    fn amend(&self, mut ends: Vec<u64>, lines: &[Line], kept: usize) -> io::Result<Vec<u64>> {
        ends.truncate(kept + 1);
        let kept = ends.len() - 1;
        let (start, mut text) = (ends[kept], String::new());
        for line in &lines[kept..] {
            text += &line.to_text();
            ends.push(start + text.len() as u64);
        }
        let mut file = File::options().write(true).open(&self.path)?;
        file.set_len(start)?;
        file.seek(SeekFrom::Start(start))?;
        let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_data());
        written.inspect_err(|_| _ = file.set_len(start)).map(|()| ends)
    }

    fn replace(&self, text: &str) -> io::Result<Vec<u64>> {
        // A file that may not be written to is not replaced either.
        let permissions = File::options().write(true).open(&self.path)?.metadata()?.permissions();
        let (new, copy) = (draft(&self.path, text)?, free_name(&self.path, REPLACED)?);
        // Some file systems keep no permissions.
        _ = new.as_file().set_permissions(permissions);
        fs::copy(&self.path, &copy)?;
        File::options().write(true).open(&copy)?.sync_all()?;
        sync_folder_of(&copy);
        new.persist(&self.path)?;
        sync_folder_of(&self.path);
        Ok(line_ends(text))
    }
}

impl Journal for RecordFile {
    fn is_current(&self) -> bool {
        Stamp::of(&self.path).is_ok_and(|stamp| stamp == self.stamp)
    }

    fn start_afresh(&mut self) -> String {
        self.ends = None;
        format!("in the folder “{REPLACED}”, beside your other games")
    }

    /// Whenever it is cut short, the file holds some start of the old lines or the new.
    fn save(&mut self, record: &Record, kept: usize) -> Result<(), StoreError> {
        let _lock = lock(folder_of(&self.path));
        if !self.is_current() {
            return Err(StoreError::Changed);
        }
        self.ends = Some(match self.ends.take() {
            Some(ends) => self.amend(ends, record.lines(), kept)?,
            None => self.replace(&record.to_text())?,
        });
        self.stamp = Stamp::of(&self.path)?;
        Ok(())
    }
}

fn line_ends(text: &str) -> Vec<u64> {
    text.match_indices('\n').map(|(at, _)| at as u64 + 1).collect()
}

/// Keeps other servers from writing in `folder` for as long as the result lives.
///
/// The lock is on a file of its own, since Windows lets nobody else read one that is locked.
/// Where that cannot be had, as in a folder that takes no new file, the [`Stamp`] is the only guard.
pub(super) fn lock(folder: &Path) -> Option<File> {
    let path = folder.join(".lock");
    let file = File::open(&path).or_else(|_| File::create(&path)).ok()?;
    file.lock().ok().map(|()| file)
}

/// A place for the file at `path` in the folder `aside`, which is made beside it. It has the same
/// name if that is free, and otherwise a number too.
pub(super) fn free_name(path: &Path, aside: &str) -> io::Result<PathBuf> {
    let folder = folder_of(path).join(aside);
    fs::create_dir_all(&folder)?;
    let first = folder.join(path.file_name().unwrap_or_default());
    let (mut name, mut number) = (first.clone(), 1);
    while name.try_exists()? {
        number += 1;
        name = first.with_extension(format!("{number}.jsonl"));
    }
    Ok(name)
}

/// A file with `text` in it, on the disk beside `path` and ready to be given that name.
fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let mut draft = NamedTempFile::new_in(folder_of(path))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all().map(|()| draft)
}

fn sync_folder_of(path: &Path) {
    // Not every system can sync a folder.
    _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}
