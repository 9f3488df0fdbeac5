//! Each problem's generator and input limits.

mod arraymanip;
mod planner;
mod random;
mod taskmgr;

pub(crate) use self::{arraymanip::ArrayManipulator, planner::Planner, taskmgr::TaskManager};
