//! Zip files, which workbooks and BattleScribe's compressed files are.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::parse::Unreadable;
use engine::input::MAX_FILE_BYTES;

const MAX_PARTS: usize = 2000;

/// The files in a zip, by name. It stops at the limit on a file whatever sizes the zip claims.
pub(super) fn unzip(bytes: &[u8]) -> Result<BTreeMap<String, Vec<u8>>, Unreadable> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(Unreadable::damaged)?;
    if archive.len() > MAX_PARTS {
        return Err(Unreadable::past(MAX_PARTS, "files in a zip"));
    }
    let too_large = || Unreadable::past(MAX_FILE_BYTES >> 20, "MiB once unzipped");
    let (mut parts, mut room) = (BTreeMap::new(), MAX_FILE_BYTES as u64);
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(Unreadable::damaged)?;
        if part.size() > room {
            return Err(too_large());
        }
        let mut contents = Vec::new();
        part.by_ref().take(room + 1).read_to_end(&mut contents).map_err(Unreadable::damaged)?;
        room = room.checked_sub(contents.len() as u64).ok_or_else(too_large)?;
        if !part.is_dir() {
            parts.insert(String::from_utf8_lossy(part.name_raw()).into_owned(), contents);
        }
    }
    Ok(parts)
}
