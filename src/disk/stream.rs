//! Telling whether a file is the program's own standard output or error, by whatever name.

use std::fs::{File, Metadata};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has names for them"))]
pub(super) enum Stream {
    Output,
    Error,
}

impl Stream {
    /// The stream that goes to the file or pipe `found`, if either does, and a handle on it.
    ///
    /// The handle shares the stream's offset. One from opening the file again would not, and the
    /// two would write over each other.
    #[cfg(unix)]
    pub fn to(found: &Metadata) -> Option<(Self, File)> {
        use std::io;
        use std::os::fd::AsFd;
        use std::os::unix::fs::{FileTypeExt, MetadataExt};

        // A terminal or `/dev/null` has no offset, and is no one stream's.
        if found.file_type().is_char_device() {
            return None;
        }
        let (output, error) = (io::stdout(), io::stderr());
        let streams = [(Self::Output, output.as_fd()), (Self::Error, error.as_fd())];
        streams.into_iter().find_map(|(stream, descriptor)| {
            let file = File::from(descriptor.try_clone_to_owned().ok()?);
            let own = file.metadata().ok()?;
            ((own.dev(), own.ino()) == (found.dev(), found.ino())).then_some((stream, file))
        })
    }

    /// Other systems have no names for the streams.
    #[cfg(not(unix))]
    pub fn to(_: &Metadata) -> Option<(Self, File)> {
        None
    }
}
