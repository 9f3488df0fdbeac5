//! The file that hides a directory from git.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use crate::{
    access,
    file_io::{self, PermissionPolicy},
};

pub(crate) const GITIGNORE_NAME: &str = ".gitignore";

/// Makes git ignore `directory`. The caller must hold a lock that covers `directory`.
///
/// # Errors
///
/// If `directory` has no `.gitignore` file, and one cannot be written.
pub fn write_gitignore(directory: &Path) -> io::Result<()> {
    let path = directory.join(GITIGNORE_NAME);
    match fs::symlink_metadata(&path) {
        Ok(metadata) if metadata.len() > 0 => return Ok(()),
        // A full disk or a kill left the file empty.
        Ok(_) => file_io::remove_file(&path)?,
        Err(_) => {}
    }
    let (mut file, path) = file_io::create_file(&path, &PermissionPolicy::Default)?;
    file.write_all(b"*\n")?;
    file_io::persist_temp_file(path);
    // If this fails, the file still works for its owner.
    _ = access::make_world_readable(&file);
    Ok(())
}
