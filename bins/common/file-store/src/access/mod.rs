//! File permissions, behind one interface for Unix and Windows.

cfg_select! {
    unix => {
        mod acl;
        mod unix;
        pub(crate) use unix::*;
    }
    _ => {
        mod windows;
        pub(crate) use windows::*;
    }
}
