//! Writing a game's file again in its own encoding.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The bytes of a file, as they were read.
#[derive(Debug)]
pub(super) struct Original {
    pub bytes: Vec<u8>,
    pub encoding: &'static Encoding,
}

impl Original {
    /// The file after an `edit` of its text, which must add nothing but ASCII.
    pub fn edited(&self, edit: impl FnOnce(&str) -> String) -> Vec<u8> {
        // Some code pages have two spellings of a character, but this one keeps any byte as it is.
        let is_unicode = [UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding);
        let encoding = if is_unicode { self.encoding } else { WINDOWS_1252 };
        let text = edit(&encoding.decode_without_bom_handling(&self.bytes).0);
        // The library reads UTF-16, but does not write it.
        if encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            encoding.encode(&text).0.into_owned()
        }
    }
}
