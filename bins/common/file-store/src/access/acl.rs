//! The POSIX access control list, which Linux stores as an extended attribute. On other systems,
//! no file has one.
//!
//! The attribute is a version number and then the entries, sorted, in little-endian order.

use std::{
    fs::File,
    io::{self, ErrorKind},
    path::Path,
};

use xattr::FileExt;

const ATTRIBUTE: &str = "system.posix_acl_access";
const VERSION: [u8; 4] = 2_u32.to_le_bytes();

/// The kind of principal that an entry applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tag(u32);

impl Tag {
    const OWNER: Self = Self(1);
    pub(super) const USER: Self = Self(2);
    pub(super) const OWNING_GROUP: Self = Self(4);
    pub(super) const GROUP: Self = Self(8);
    const MASK: Self = Self(16);
    const OTHERS: Self = Self(32);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub(super) tag: Tag,
    pub(super) id: u32,
    pub(super) permissions: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Acl(Vec<Entry>);

impl Acl {
    pub(super) fn of(file: &File) -> io::Result<Option<Self>> {
        Self::read(|| file.get_xattr(ATTRIBUTE))
    }

    /// Creates the ACL that is equivalent to `mode`.
    pub(super) fn from_mode(mode: u32) -> Self {
        let shifts = [(Tag::OWNER, 6), (Tag::OWNING_GROUP, 3), (Tag::MASK, 3), (Tag::OTHERS, 0)];
        let to_entry =
            |(tag, shift)| Entry { tag, id: u32::MAX, permissions: (mode >> shift) & 0o7_u32 };
        Self(shifts.map(to_entry).into())
    }

    pub(super) fn from_path(path: &Path) -> io::Result<Option<Self>> {
        Self::read(|| xattr::get(path, ATTRIBUTE))
    }

    fn read(get: impl FnOnce() -> io::Result<Option<Vec<u8>>>) -> io::Result<Option<Self>> {
        if !cfg!(target_os = "linux") {
            return Ok(None);
        }
        match get() {
            Ok(bytes) => Ok(bytes.as_deref().map(Self::decode)),
            Err(error) if error.kind() == ErrorKind::Unsupported => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(super) fn set(file: &File, acl: Option<&Self>) -> io::Result<()> {
        cfg!(target_os = "linux").ok_or(ErrorKind::Unsupported)?;
        match acl {
            Some(acl) => file.set_xattr(ATTRIBUTE, &acl.encode()),
            None => file.remove_xattr(ATTRIBUTE),
        }
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// Returns a copy in which `map` is applied to the permissions of every entry but the owner's.
    pub(super) fn map_non_owner_permissions(&self, map: impl Fn(u32) -> u32) -> Self {
        let mut acl = self.clone();
        for entry in acl.0.iter_mut().filter(|entry| entry.tag != Tag::OWNER) {
            entry.permissions = map(entry.permissions);
        }
        acl
    }

    /// Returns a copy in which user `id` has `permissions`.
    pub(super) fn with_user(&self, id: u32, permissions: u32) -> Self {
        let mut entries = self.0.clone();
        entries.retain(|entry| (entry.tag, entry.id) != (Tag::USER, id));
        entries.push(Entry { tag: Tag::USER, id, permissions });
        entries.sort_unstable();
        Self(entries)
    }

    /// An entry has 16 bits of tag, 16 of permissions, and 32 of id.
    fn decode(bytes: &[u8]) -> Self {
        let (entries, _) = bytes.trim_prefix(&VERSION).as_chunks();
        let entry = |&[tag_0, tag_1, permissions_0, permissions_1, ref id @ ..]: &[u8; 8]| Entry {
            tag: Tag(u16::from_le_bytes([tag_0, tag_1]).into()),
            permissions: u16::from_le_bytes([permissions_0, permissions_1]).into(),
            id: u32::from_le_bytes(*id),
        };
        Self(entries.iter().map(entry).collect())
    }

    fn encode(&self) -> Vec<u8> {
        let mut bytes = VERSION.to_vec();
        for entry in &self.0 {
            bytes.extend((entry.tag.0 | (entry.permissions << 16)).to_le_bytes());
            bytes.extend(entry.id.to_le_bytes());
        }
        bytes
    }
}
