//! The bytes of a file, with a checksum that is computed at most once.

use std::{borrow::Cow, cell::OnceCell};

use twox_hash::XxHash3_64;

#[derive(Debug)]
pub(crate) struct Contents<'a> {
    bytes: Cow<'a, [u8]>,
    checksum: OnceCell<u64>,
}

impl<'a> Contents<'a> {
    pub(crate) fn new(bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { bytes: bytes.into(), checksum: OnceCell::new() }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.bytes.into_owned()
    }

    pub(crate) fn checksum(&self) -> u64 {
        *self.checksum.get_or_init(|| XxHash3_64::oneshot(&self.bytes))
    }
}
