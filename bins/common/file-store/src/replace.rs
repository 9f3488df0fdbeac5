//! Replacing the file without losing a concurrent external edit. Editors take no lock.
//!
//! 1. The new contents are written to `.NAME.draft-RANDOM`, and synced.
//! 2. That file is renamed to `.NAME.swap-OLDNEW`, after the checksums of the two contents.
//! 3. The swap file and the file are exchanged atomically.
//! 4. If the swap file now has the old contents, it is removed. Otherwise it is an external edit,
//!    and the two are exchanged again.
//!
//! After a kill, a swap file that matches neither checksum is therefore an external edit.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use crate::{
    access::{self, Access},
    contents::Contents,
    error::Error,
    file_io::{self, PermissionPolicy},
    resolved_path::ResolvedPath,
};

const TEMP_SUFFIX: &str = ".draft-";
const SWAP_SUFFIX: &str = ".swap-";
/// The number of hexadecimal digits in a random number or a checksum in a file name.
const DIGIT_COUNT: usize = 8;

/// Writes `bytes` to a temporary file beside `target`, with the extended attributes of `target`,
/// and syncs it. Also returns the permissions that the temporary file received.
pub(crate) fn write_temp_file(
    target: &ResolvedPath,
    bytes: &[u8],
    policy: &PermissionPolicy,
) -> io::Result<(TempPath, Access)> {
    let suffix = format!("{TEMP_SUFFIX}{:0DIGIT_COUNT$x}", fastrand::u32(..));
    let (mut file, temp_path) = file_io::create_file(&target.get_sibling(".", &suffix), policy)?;
    access::copy_extended_attributes(&target.path(), &file)?;
    file.write_all(bytes)?;
    file_io::sync_file(&file)?;
    Ok((temp_path, Access::of(&file)?))
}

/// Replaces `target` with `temp_path`, which holds `new`, if `target` still holds `old`. Errors
/// name `path`. A missing file counts as empty.
pub(crate) fn replace_if_unchanged(
    path: &Path,
    target: &ResolvedPath,
    temp_path: TempPath,
    [old, new]: [&Contents<'_>; 2],
) -> Result<(), Error> {
    let save_error = |source| Error::Save { path: path.into(), source };
    let concurrent_edit = || Error::ConcurrentEdit { path: path.into() };
    let target_path = target.path();
    // Comparing before the exchange keeps a rollback rare, and serves a system with no exchange.
    let Some(file) = file_io::open_to_replace(path)? else {
        old.bytes().is_empty().ok_or_else(concurrent_edit)?;
        return match rename_without_replacing(temp_path, &target_path) {
            Ok(()) => Ok(()),
            Err((error, _)) if error.kind() == ErrorKind::AlreadyExists => Err(concurrent_edit()),
            Err((error, _)) => Err(save_error(error)),
        };
    };
    file_io::has_contents(file, old.bytes()).map_err(save_error)?.ok_or_else(concurrent_edit)?;

    let suffix = format!("{SWAP_SUFFIX}{}{}", format_checksum(old), format_checksum(new));
    let swap_path = target.get_sibling(".", &suffix);
    file_io::rename_file(&temp_path, &swap_path).map_err(save_error)?;
    file_io::persist_temp_file(temp_path);
    if let Err(error) = file_io::exchange_files(&swap_path, &target_path) {
        let result = match error.kind() {
            _ if file_io::is_unsupported(&error) => {
                file_io::rename_file(&swap_path, &target_path).map_err(save_error)
            }
            ErrorKind::NotFound => Err(concurrent_edit()),
            _ => Err(save_error(error)),
        };
        // Here and below, `recover_temp_files` removes a swap file that this fails to remove.
        return result.inspect_err(|_| _ = file_io::remove_file(&swap_path));
    }

    let is_in_swap_file = |contents: &Contents<'_>| -> io::Result<bool> {
        file_io::has_contents(File::open(&swap_path)?, contents.bytes())
    };
    let error = match is_in_swap_file(old) {
        Ok(true) => {
            _ = file_io::remove_file(&swap_path);
            return Ok(());
        }
        Ok(false) => concurrent_edit(),
        Err(error) => save_error(error),
    };
    if let Err(source) = file_io::exchange_files(&swap_path, &target_path) {
        return Err(Error::Rollback { path: swap_path, source });
    }
    // A second external edit may have arrived between the two exchanges.
    if is_in_swap_file(new).unwrap_or(false) {
        _ = file_io::remove_file(&swap_path);
    }
    Err(error)
}

/// Removes the temporary files of an interrupted writer. Each displaced external edit is renamed
/// to `NAME.conflict`, and its path is added to `conflict_paths`.
pub(crate) fn recover_temp_files(
    target: &ResolvedPath,
    conflict_paths: &mut Vec<PathBuf>,
) -> io::Result<()> {
    for suffix in target.list_hidden_suffixes()? {
        let path = target.get_sibling(".", &suffix);
        if strip_to_digits(&suffix, TEMP_SUFFIX, DIGIT_COUNT).is_some() {
            file_io::remove_file(&path)?;
        } else if let Some(digits) = strip_to_digits(&suffix, SWAP_SUFFIX, 2 * DIGIT_COUNT)
            && fs::symlink_metadata(&path)?.is_file()
        {
            let checksum = format_checksum(&Contents::new(fs::read(&path)?));
            if digits.starts_with(&checksum) || digits.ends_with(&checksum) {
                file_io::remove_file(&path)?;
            } else {
                let mut displaced = TempPath::try_from_path(path)?;
                displaced.disable_cleanup(true);
                conflict_paths.push(rename_to_free_name(displaced, target, ".conflict")?);
            }
        }
    }
    Ok(())
}

/// Renames `source` to the name of `target` plus `suffix`, and a number if that name exists.
pub(crate) fn rename_to_free_name(
    mut source: TempPath,
    target: &ResolvedPath,
    suffix: &str,
) -> io::Result<PathBuf> {
    let mut path = target.get_sibling("", suffix);
    let mut number = 1;
    loop {
        match rename_without_replacing(source, &path) {
            Ok(()) => return Ok(path),
            Err((error, unmoved)) if error.kind() == ErrorKind::AlreadyExists => source = unmoved,
            Err((error, _)) => return Err(error),
        }
        number += 1;
        path = target.get_sibling("", &format!("{suffix}.{number}"));
    }
}

fn rename_without_replacing(source: TempPath, path: &Path) -> Result<(), (io::Error, TempPath)> {
    let failure = match source.persist_noclobber(path) {
        Ok(()) => return Ok(()),
        Err(failure) => failure,
    };
    // Some file systems have neither `RENAME_NOREPLACE` nor hard links, and Windows may be blocked.
    let may_rename = file_io::is_unsupported(&failure.error)
        || failure.error.kind() == ErrorKind::PermissionDenied
        || cfg!(windows);
    if may_rename && matches!(path.try_exists(), Ok(false)) {
        return match file_io::rename_file(&failure.path, path) {
            Ok(()) => Ok(()),
            Err(error) => Err((error, failure.path)),
        };
    }
    Err((failure.error, failure.path))
}

fn format_checksum(contents: &Contents<'_>) -> String {
    format!("{:0DIGIT_COUNT$x}", contents.checksum() >> 32)
}

/// Returns what follows `prefix` in `suffix`, if that is `len` hexadecimal digits.
fn strip_to_digits<'a>(suffix: &'a str, prefix: &str, len: usize) -> Option<&'a str> {
    let digits = suffix.strip_prefix(prefix)?;
    (digits.len() == len && digits.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(digits)
}
