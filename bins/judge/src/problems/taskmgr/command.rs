//! One input line, and the limits of an input.

use std::{fmt, ops::RangeInclusive};

use taskmgr_core::Date;

pub(super) const MAX_COMMANDS: usize = 100;
pub(super) const MAX_PRIORITY: i32 = 100;
pub(super) const YEARS: RangeInclusive<i16> = 2000..=2099;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Fields {
    pub(super) title: &'static str,
    pub(super) description: &'static str,
    pub(super) due: Date,
    pub(super) priority: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Command {
    Add(Fields),
    Remove(usize),
    Modify(usize, Fields),
    MarkCompleted(usize),
    IsOverdue(usize, Date),
    RetrieveDue,
    RetrievePriority,
    GetPending,
}

impl Command {
    /// Whether the dates and the priority are within the limits.
    pub(super) fn is_within_limits(&self) -> bool {
        match self {
            Self::Add(fields) | Self::Modify(_, fields) => {
                YEARS.contains(&fields.due.year()) && fields.priority <= MAX_PRIORITY
            }
            Self::IsOverdue(_, date) => YEARS.contains(&date.year()),
            _ => true,
        }
    }

    pub(super) fn parse(words: &[&'static str]) -> Option<Self> {
        let parse_fields = |words: &[&'static str]| {
            let [title, description, due, priority] = *words else { return None };
            Some(Fields {
                title,
                description,
                due: due.parse().ok()?,
                priority: priority.parse().ok()?,
            })
        };
        Some(match *words {
            ["ADD", ref fields @ ..] => Self::Add(parse_fields(fields)?),
            ["REMOVE", id] => Self::Remove(id.parse().ok()?),
            ["MODIFY", id, ref fields @ ..] => {
                Self::Modify(id.parse().ok()?, parse_fields(fields)?)
            }
            ["MARK_COMPLETED", id] => Self::MarkCompleted(id.parse().ok()?),
            ["IS_OVERDUE", id, date] => Self::IsOverdue(id.parse().ok()?, date.parse().ok()?),
            ["RETRIEVE_DUE"] => Self::RetrieveDue,
            ["RETRIEVE_PRIORITY"] => Self::RetrievePriority,
            ["GET_PENDING"] => Self::GetPending,
            _ => return None,
        })
    }

    pub(super) fn id_mut(&mut self) -> Option<&mut usize> {
        match self {
            Self::Remove(id)
            | Self::Modify(id, _)
            | Self::MarkCompleted(id)
            | Self::IsOverdue(id, _) => Some(id),
            Self::Add(_) | Self::RetrieveDue | Self::RetrievePriority | Self::GetPending => None,
        }
    }
}

impl fmt::Display for Fields {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {} {} {}", self.title, self.description, self.due, self.priority)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add(fields) => write!(formatter, "ADD {fields}"),
            Self::Remove(id) => write!(formatter, "REMOVE {id}"),
            Self::Modify(id, fields) => write!(formatter, "MODIFY {id} {fields}"),
            Self::MarkCompleted(id) => write!(formatter, "MARK_COMPLETED {id}"),
            Self::IsOverdue(id, date) => write!(formatter, "IS_OVERDUE {id} {date}"),
            Self::RetrieveDue => formatter.write_str("RETRIEVE_DUE"),
            Self::RetrievePriority => formatter.write_str("RETRIEVE_PRIORITY"),
            Self::GetPending => formatter.write_str("GET_PENDING"),
        }
    }
}
