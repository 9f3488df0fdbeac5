//! File permissions on Unix: the owner, the group, the mode and the ACL.

use std::{
    fs::{self, File, Metadata, Permissions},
    io::{self, ErrorKind},
    os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown},
    path::Path,
};

use uzers::os::unix::GroupExt;
use xattr::FileExt;

use super::acl::{Acl, Entry, Tag};

const STICKY: u32 = 0o1000;
const READ: u32 = 0o4;
const WRITE: u32 = 0o2;

#[derive(Clone, Debug)]
pub(crate) struct Access {
    owner: u32,
    group: u32,
    mode: u32,
    acl: Option<Acl>,
}

/// A user or a class of users that a mode or an ACL names.
#[derive(Clone, Copy, PartialEq)]
enum Principal {
    User(u32),
    Group(u32),
    Others,
}

/// The principals that a file's mode and ACL name, by whether they have read permission.
#[derive(Default)]
struct Readers {
    allowed: Vec<Principal>,
    denied: Vec<Principal>,
}

impl Readers {
    fn add_entry(&mut self, principal: Principal, permission_bits: u32) {
        if permission_bits & READ == 0 {
            self.denied.push(principal);
        } else {
            self.allowed.push(principal);
        }
    }

    /// Whether `principal` is allowed, by name or as one of the others.
    fn allows(&self, principal: Principal) -> bool {
        self.allowed.contains(&principal) || self.allowed.contains(&Principal::Others)
    }
}

impl Access {
    pub(crate) fn of(file: &File) -> io::Result<Self> {
        Ok(Self::new(&file.metadata()?, Acl::of(file)?))
    }

    /// Needs no read permission on `path`, and does not follow a symbolic link.
    fn from_path(path: &Path) -> io::Result<Self> {
        Ok(Self::new(&fs::symlink_metadata(path)?, Acl::from_path(path)?))
    }

    fn new(metadata: &Metadata, acl: Option<Acl>) -> Self {
        Self { owner: metadata.uid(), group: metadata.gid(), mode: metadata.mode() & 0o7777, acl }
    }

    #[expect(clippy::unnecessary_wraps, reason = "Windows has no mode")]
    pub(crate) fn mode(&self) -> Option<u32> {
        Some(self.mode)
    }

    /// Replaces the permission bits with those of `mode`, if there is one.
    pub(crate) fn with_mode(self, mode: Option<u32>) -> Self {
        Self { mode: mode.map_or(self.mode, |mode| mode & 0o777), ..self }
    }

    /// Returns these permissions without those of each principal, except the owner, that cannot write.
    pub(crate) fn restrict_to_writers(&self) -> Self {
        let restrict = |bits| if bits & WRITE == 0 { 0 } else { bits };
        let (group, others) = (restrict(self.group_bits()), restrict(self.others_bits()));
        let mode = (self.mode & !0o77) | (group << 3) | others;
        let acl = self.acl.as_ref().map(|acl| acl.map_non_owner_permissions(restrict));
        Self { mode, acl, ..*self }
    }

    /// Gives these permissions to `file`. Only differences are applied, because some file systems
    /// reject every change.
    pub(crate) fn apply_to(&self, file: &File, _: &Path) -> io::Result<()> {
        let current = Self::of(file)?;
        if current.group != self.group && !is_permitted(fchown(file, None, Some(self.group)))? {
            // A different group is acceptable only if membership does not affect access.
            if self.acl.is_some() || self.group_bits() != self.others_bits() {
                let message = format!("only a member of group {} can preserve it", self.group);
                return Err(io::Error::other(message));
            }
        }
        if current.acl != self.acl {
            Acl::set(file, self.acl.as_ref())?;
        }
        if current.mode != self.mode {
            file.set_permissions(Permissions::from_mode(self.mode))?;
        }
        if current.owner != self.owner && !is_permitted(fchown(file, Some(self.owner), None))? {
            self.preserve_owner_access(file)?;
        }
        Ok(())
    }

    /// Grants the previous owner an ACL entry on `file`, unless the mode already gives them access.
    fn preserve_owner_access(&self, file: &File) -> io::Result<()> {
        let required_bits = self.owner_bits() & (READ | WRITE);
        let is_granted = |bits| bits & required_bits == required_bits;
        let has_access = match &self.acl {
            _ if self.owner == 0 => true,
            Some(_) => false,
            None if is_group_member(self.owner, self.group) => is_granted(self.group_bits()),
            None => is_granted(self.others_bits()),
        };
        if has_access {
            return Ok(());
        }
        let acl = self.acl.clone().unwrap_or_else(|| Acl::from_mode(self.mode));
        Acl::set(file, Some(&acl.with_user(self.owner, self.owner_bits()))).map_err(|error| {
            let message = format!("cannot preserve access for owner {}: {error}", self.owner);
            io::Error::new(error.kind(), message)
        })
    }

    /// Whether everyone who can read this file can read `other`. Returns `false` if that is unknown.
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.list_readers(), other.list_readers());
        let owner = Principal::User(self.owner);
        // The user who saved this file was a member of its group.
        if !theirs.allows(owner) && !theirs.allows(Principal::Group(self.group)) {
            return false;
        }
        let non_owners: Vec<_> = ours.allowed.iter().filter(|&&reader| reader != owner).collect();
        if non_owners.is_empty() {
            return true;
        }
        // An entry can deny a user whom the group or the others would allow.
        let mut their_denials = theirs.denied.iter().filter(|&&denied| denied != Principal::Others);
        non_owners.into_iter().all(|&reader| theirs.allows(reader))
            && their_denials.all(|denied| ours.denied.contains(denied))
    }

    fn list_readers(&self) -> Readers {
        let mut readers = Readers::default();
        readers.add_entry(Principal::User(self.owner), self.owner_bits());
        readers.add_entry(Principal::Others, self.others_bits());
        let Some(acl) = &self.acl else {
            readers.add_entry(Principal::Group(self.group), self.group_bits());
            return readers;
        };
        for &Entry { tag, id, permissions } in acl.entries() {
            let principal = match tag {
                Tag::USER => Principal::User(id),
                Tag::OWNING_GROUP => Principal::Group(self.group),
                Tag::GROUP => Principal::Group(id),
                _ => continue,
            };
            // With an ACL, the mode's group bits are the mask for every entry.
            readers.add_entry(principal, permissions & self.group_bits());
        }
        readers
    }

    fn owner_bits(&self) -> u32 {
        (self.mode >> 6) & 0o7
    }

    fn group_bits(&self) -> u32 {
        (self.mode >> 3) & 0o7
    }

    fn others_bits(&self) -> u32 {
        self.mode & 0o7
    }
}

/// Whether the user database lists `user_id` in `group_id`.
fn is_group_member(user_id: u32, group_id: u32) -> bool {
    let Some(user) = uzers::get_user_by_uid(user_id) else { return false };
    user.primary_group_id() == group_id
        || uzers::get_group_by_gid(group_id)
            .is_some_and(|group| group.members().iter().any(|name| name == user.name()))
}

/// Converts the `result` of changing an owner, a group or a mode into whether it was permitted.
fn is_permitted(result: io::Result<()>) -> io::Result<bool> {
    match result {
        Ok(()) => Ok(true),
        // In a user namespace, an unmapped id is `EINVAL`.
        Err(error) if error.kind() == ErrorKind::InvalidInput => Ok(false),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(false),
        Err(error) => Err(error),
    }
}

/// Sets mode 600 on `path` if it is more widely readable than `limit`. Returns whether it is
/// within `limit` afterwards.
pub(crate) fn restrict_file(path: &Path, limit: &Access) -> io::Result<bool> {
    if Access::from_path(path)?.is_within(limit) {
        return Ok(true);
    }
    let is_restricted = !path.is_symlink()
        && is_permitted(fs::set_permissions(path, Permissions::from_mode(0o600)))?;
    Ok(is_restricted && Access::from_path(path)?.is_within(limit))
}

/// Creates a file with mode 600.
pub(crate) fn create_private(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(0o600).open(path)
}

/// Copies the user's extended attributes from `source`, if it exists, to `target`.
pub(crate) fn copy_extended_attributes(source: &Path, target: &File) -> io::Result<()> {
    let names = match xattr::list(source) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::Unsupported) => {
            return Ok(());
        }
        names => names?,
    };
    for name in names {
        // Linux reserves the other namespaces. macOS has none, but protects some attributes.
        if (cfg!(target_vendor = "apple") || name.as_encoded_bytes().starts_with(b"user."))
            && let Some(value) = xattr::get(source, &name)?
        {
            match target.set_xattr(&name, &value) {
                // Some volumes list attributes that they cannot store.
                Err(error) if error.kind() == ErrorKind::Unsupported => {}
                result => _ = is_permitted(result)?,
            }
        }
    }
    Ok(())
}

/// Sets mode 644 on a file that holds no user data, regardless of the umask.
pub(crate) fn make_world_readable(file: &File) -> io::Result<()> {
    file.set_permissions(Permissions::from_mode(0o644))
}

/// Lets everyone enter `directory`, and lets those who can replace files in `parent` write in it.
pub(crate) fn inherit_directory_access(directory: &Path, parent: &Path) -> io::Result<()> {
    let handle = File::open(directory)?;
    let parent = Access::of(&File::open(parent)?)?;
    // In a sticky directory, such as /tmp, no user can replace another user's files.
    if parent.mode & STICKY == 0 {
        // A parent's owner who is not the caller needs no ACL entry in order to enter.
        let owner = Access::of(&handle)?.owner;
        let owner = if owner == 0 || parent.acl.is_some() { parent.owner } else { owner };
        let shared = Access { owner, mode: parent.mode | 0o755, ..parent };
        if shared.apply_to(&handle, directory).is_ok() {
            return Ok(());
        }
    }
    handle.set_permissions(Permissions::from_mode(0o755))
}
