//! The location of the file after following symbolic links, and the names of its sibling files.

use std::{
    ffi::OsString,
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use crate::{error::Error, file_io};

/// The number of symbolic links that Linux follows.
const MAX_LINKS: usize = 40;

/// An absolute path that is not a symbolic link. The directory exists, but the file need not.
#[derive(Clone, Debug)]
pub(crate) struct ResolvedPath {
    pub(crate) directory: PathBuf,
    name: OsString,
}

impl ResolvedPath {
    pub(crate) fn new(original: &Path) -> Result<Self, Error> {
        let read_error = |source| Error::Read { path: original.into(), source };
        let mut path = std::path::absolute(original).map_err(read_error)?;
        for _ in 0..MAX_LINKS {
            let (Some(directory), Some(name)) = (path.parent(), path.file_name()) else {
                return Err(Error::NotAFile { path: original.into() });
            };
            let resolved = Self { directory: directory.to_owned(), name: name.to_owned() };
            match file_io::retry_if_blocked(|| fs::symlink_metadata(&path)) {
                Ok(metadata) if metadata.is_symlink() => {
                    path = directory.join(fs::read_link(&path).map_err(read_error)?);
                }
                Ok(_) => return Ok(resolved),
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(read_error(error)),
                Err(_) if directory.try_exists().map_err(read_error)? => return Ok(resolved),
                Err(_) => return Err(Error::MissingDirectory { path: resolved.directory }),
            }
        }
        Err(read_error(io::Error::other("too many levels of symbolic links")))
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.directory.join(&self.name)
    }

    pub(crate) fn history_directory(&self) -> PathBuf {
        self.get_sibling(".", ".history")
    }

    /// Returns the path in the same directory whose name is `prefix`, the file's name and `suffix`.
    pub(crate) fn get_sibling(&self, prefix: &str, suffix: &str) -> PathBuf {
        self.directory.join(OsString::from_iter([prefix.as_ref(), &*self.name, suffix.as_ref()]))
    }

    /// Lists the suffix of each sibling that is named `.NAME.SUFFIX`, including the second dot.
    pub(crate) fn list_hidden_suffixes(&self) -> io::Result<Vec<String>> {
        let prefix = [b".", self.name.as_encoded_bytes()].concat();
        let mut suffixes = Vec::new();
        for entry in fs::read_dir(&self.directory)? {
            if let Some(suffix) = entry?.file_name().as_encoded_bytes().strip_prefix(&*prefix) {
                suffixes.extend(String::from_utf8(suffix.into()));
            }
        }
        Ok(suffixes)
    }
}
