//! The storage format of one version: a header line, and then the file's bytes.
//!
//! The header has the checksum of the bytes, the checksum of the parent version, the file's mode,
//! and the step that produced the version. Release 0.3 wrote only the first and the last.
//!
//! ```text
//! 8c1f03a97e5d2b46 parent=51d0c4e2a9b7f318 mode=644 commit add eggs
//! milk
//! eggs
//! ```

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, ErrorKind, Read, Write},
    path::Path,
};

use crate::{
    access::Access,
    contents::Contents,
    file_io::{self, PermissionPolicy},
};

/// The cause of a change from one version of the file to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A command of this program, with the label that undo reports.
    Command(String),
    /// A change from elsewhere, such as an edit, a checkout or a deletion.
    External,
    /// A change that undo neither reverts nor counts as a step.
    Sync,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Header {
    pub(crate) checksum: u64,
    pub(crate) parent_checksum: Option<u64>,
    /// The mode of the file, which may be wider than that of the version.
    mode: Option<u32>,
    pub(crate) step: Step,
}

/// A version read from disk. Reading a corrupt one fails with `ErrorKind::InvalidData`.
#[derive(Debug)]
pub(crate) struct Version {
    pub(crate) header: Header,
    pub(crate) contents: Contents<'static>,
    /// The file's permissions when the version was written.
    pub(crate) access: Access,
}

impl Header {
    pub(crate) fn read(path: &Path) -> io::Result<Self> {
        Self::read_from(&mut open_version(path)?)
    }

    /// Whether `checksum` is the parent's. A version that records no parent accepts any.
    pub(crate) fn has_parent(&self, checksum: u64) -> bool {
        self.parent_checksum.is_none_or(|parent| parent == checksum)
    }

    fn read_from(reader: &mut impl BufRead) -> io::Result<Self> {
        let mut line = String::new();
        reader.read_line(&mut line)?;
        Self::parse(line.trim_suffix('\n')).ok_or_else(|| ErrorKind::InvalidData.into())
    }

    fn parse(line: &str) -> Option<Self> {
        let (checksum, mut rest) = line.split_once(' ')?;
        let mut parse_field = |key: &str, radix| {
            let (digits, after) = rest.strip_prefix(key)?.split_once(' ')?;
            rest = after;
            u64::from_str_radix(digits, radix).ok()
        };
        let parent_checksum = parse_field("parent=", 16);
        let mode = parse_field("mode=", 8).and_then(|mode| mode.try_into().ok());
        let step = match rest {
            "outside" => Step::External,
            "sync" => Step::Sync,
            _ => Step::Command(rest.strip_prefix("commit ")?.into()),
        };
        Some(Self {
            checksum: u64::from_str_radix(checksum, 16).ok()?,
            parent_checksum,
            mode,
            step,
        })
    }

    fn format(&self) -> String {
        let parent = self.parent_checksum.map_or_default(|parent| format!("parent={parent:016x} "));
        let mode = self.mode.map_or_default(|mode| format!("mode={mode:o} "));
        let step = match &self.step {
            Step::Command(label) => format!("commit {}", label.replace('\n', " ")),
            Step::External => "outside".into(),
            Step::Sync => "sync".into(),
        };
        format!("{:016x} {parent}{mode}{step}\n", self.checksum)
    }
}

impl Version {
    /// Writes a version that is readable only by those whom `policy` allows to write.
    pub(crate) fn write(
        path: &Path,
        step: Step,
        contents: &Contents<'_>,
        parent_checksum: Option<u64>,
        policy: &PermissionPolicy,
    ) -> io::Result<File> {
        let (mut file, path) = file_io::create_file(path, policy)?;
        let access = Access::of(&file)?;
        access.restrict_to_writers().apply_to(&file, &path)?;
        let header =
            Header { checksum: contents.checksum(), parent_checksum, mode: access.mode(), step };
        file.write_all(header.format().as_bytes())?;
        file.write_all(contents.bytes())?;
        file_io::persist_temp_file(path);
        Ok(file)
    }

    pub(crate) fn read(path: &Path) -> io::Result<Self> {
        let mut reader = open_version(path)?;
        let header = Header::read_from(&mut reader)?;
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes)?;
        let contents = Contents::new(bytes);
        if contents.checksum() != header.checksum {
            return Err(ErrorKind::InvalidData.into());
        }
        let access = Access::of(reader.get_ref())?.with_mode(header.mode);
        Ok(Self { header, contents, access })
    }
}

fn open_version(path: &Path) -> io::Result<BufReader<File>> {
    // In a shared directory, a symbolic link could make undo copy an unrelated file.
    if !fs::symlink_metadata(path)?.is_file() {
        return Err(ErrorKind::InvalidData.into());
    }
    file_io::retry_if_blocked(|| File::open(path)).map(BufReader::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn header_round_trips() {
        for step in [Step::External, Step::Sync, Step::Command("mode=1 outside".into())] {
            let header = Header { checksum: 1, parent_checksum: Some(2), mode: Some(0o640), step };
            assert_eq!(Header::parse(header.format().trim_end()), Some(header));
        }
    }

    #[test]
    fn header_of_release_0_3_accepts_any_parent() {
        let header = Header::parse("8c1f03a97e5d2b46 commit add eggs").unwrap();
        assert_eq!(header.step, Step::Command("add eggs".into()));
        assert!(header.has_parent(7));
    }
}
