//! File permissions on Windows: the discretionary access control list (DACL).

#![expect(clippy::unnecessary_wraps, clippy::unused_self, reason = "the signatures match Unix's")]

use std::{
    fs::File,
    io::{self, ErrorKind},
    os::windows::fs::OpenOptionsExt,
    path::Path,
};

use windows_permissions::{
    LocalBox, SecurityDescriptor,
    constants::{SeObjectType::SE_FILE_OBJECT, SecurityInformation},
    wrappers,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Access {
    /// The DACL in SDDL form, such as `D:P(A;;FA;;;SY)`. `None` if the file has no DACL.
    sddl: Option<String>,
}

impl Access {
    pub(crate) fn of(file: &File) -> io::Result<Self> {
        Self::from_descriptor(wrappers::GetSecurityInfo(
            file,
            SE_FILE_OBJECT,
            SecurityInformation::Dacl,
        ))
    }

    fn from_path(path: &Path) -> io::Result<Self> {
        let dacl = SecurityInformation::Dacl;
        Self::from_descriptor(wrappers::GetNamedSecurityInfo(path, SE_FILE_OBJECT, dacl))
    }

    fn from_descriptor(descriptor: io::Result<LocalBox<SecurityDescriptor>>) -> io::Result<Self> {
        const INVALID_FUNCTION: i32 = 1;
        const NOT_SUPPORTED: i32 = 50;
        let descriptor = match descriptor {
            Err(error)
                if matches!(error.raw_os_error(), Some(INVALID_FUNCTION | NOT_SUPPORTED)) =>
            {
                return Ok(Self { sddl: None });
            }
            descriptor => descriptor?,
        };
        let sddl = wrappers::ConvertSecurityDescriptorToStringSecurityDescriptor(
            &descriptor,
            SecurityInformation::Dacl,
        )?;
        Ok(Self::from_sddl(sddl.to_string_lossy().trim_end_matches('\0')))
    }

    fn from_sddl(sddl: &str) -> Self {
        // A FAT volume reports a NULL DACL, on which `SecurityDescriptor::dacl` panics.
        let has_entries = sddl.contains('(');
        Self { sddl: has_entries.then(|| sddl.into()) }
    }

    /// Gives these permissions to `file`, which is open at `path`, unless it already has them.
    pub(crate) fn apply_to(&self, file: &File, path: &Path) -> io::Result<()> {
        if Self::of(file)? == *self { Ok(()) } else { self.write_to(path) }
    }

    fn write_to(&self, path: &Path) -> io::Result<()> {
        let Some(sddl) = &self.sddl else { return Ok(()) };
        let descriptor: LocalBox<SecurityDescriptor> = sddl.parse()?;
        // An unprotected DACL would also inherit the directory's entries, and so add readers.
        let parts = SecurityInformation::Dacl | SecurityInformation::ProtectedDacl;
        let dacl = descriptor.dacl();
        wrappers::SetNamedSecurityInfo(path, SE_FILE_OBJECT, parts, None, None, dacl, None)
    }

    /// On Windows, a version has the same DACL as the file.
    pub(crate) fn restrict_to_writers(&self) -> Self {
        self.clone()
    }

    pub(crate) fn mode(&self) -> Option<u32> {
        None
    }

    pub(crate) fn with_mode(self, _: Option<u32>) -> Self {
        self
    }

    /// Whether everyone who can read this file can read `other`. Only equal DACLs are known to.
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        self == other
    }
}

/// Gives the file at `path` the DACL of `limit`. Returns `false` if that is not permitted.
pub(crate) fn restrict_file(path: &Path, limit: &Access) -> io::Result<bool> {
    if Access::from_path(path)?.is_within(limit) {
        return Ok(true);
    }
    match limit.write_to(path) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(false),
        result => result.map(|()| true),
    }
}

/// Creates a file whose data no other process can open while the returned handle is open.
pub(crate) fn create_private(path: &Path) -> io::Result<File> {
    const FILE_SHARE_DELETE: u32 = 4;
    File::options().write(true).create_new(true).share_mode(FILE_SHARE_DELETE).open(path)
}

pub(crate) fn copy_extended_attributes(_: &Path, _: &File) -> io::Result<()> {
    Ok(())
}

pub(crate) fn make_world_readable(_: &File) -> io::Result<()> {
    Ok(())
}

pub(crate) fn inherit_directory_access(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn null_dacl_is_not_applied() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let access = Access::from_descriptor("D:NO_ACCESS_CONTROL".parse()).unwrap();
        access.apply_to(file.as_file(), file.path()).unwrap();
        assert_eq!(access.sddl, None);
    }
}
