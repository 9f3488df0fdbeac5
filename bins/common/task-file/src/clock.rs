//! The current time and the local time zone.

use std::{env, path::Path, sync::LazyLock};

use jiff::{
    Timestamp, ZonedDateTime,
    tz::{TimeZone, TimeZoneDatabase},
};
use taskmgr_core::Date;

/// The source of today's date.
#[derive(Clone, Debug)]
pub enum Clock {
    /// The system's time and time zone, which are read only when needed.
    System,
    /// A constant time in a given time zone.
    Fixed(ZonedDateTime),
}

/// The error for a `TZ` variable that names no time zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("today's date is unknown, because the time zone in TZ cannot be read")]
pub struct TimeZoneError;

impl TimeZoneError {
    /// How to fix the error.
    pub const HINT: &str = "set TZ to a zone like Europe/Berlin, or unset it";
}

impl Clock {
    /// The current instant.
    pub fn now(&self) -> Timestamp {
        match self {
            Self::System => Timestamp::now(),
            Self::Fixed(now) => now.timestamp(),
        }
    }

    /// The local time zone. A system that has none, as in many containers, uses UTC.
    ///
    /// # Errors
    ///
    /// If `TZ` is invalid. Falling back to UTC could then silently give the wrong date.
    pub fn time_zone(&self) -> Result<&TimeZone, TimeZoneError> {
        static SYSTEM_ZONE: LazyLock<Option<TimeZone>> = LazyLock::new(load_system_zone);
        match self {
            Self::System => SYSTEM_ZONE.as_ref().ok_or(TimeZoneError),
            Self::Fixed(now) => Ok(now.time_zone()),
        }
    }

    /// The current date in the local time zone.
    ///
    /// # Errors
    ///
    /// If `TZ` is invalid.
    pub fn today(&self) -> Result<Date, TimeZoneError> {
        Ok(self.time_zone()?.to_datetime(self.now()).date())
    }
}

fn load_system_zone() -> Option<TimeZone> {
    // Opening the database lists every zone, which takes a third of a short run. A zone file with
    // an absolute path, such as `/etc/localtime`, can be read without it.
    let load = || TimeZoneDatabase::none().try_system().or_else(|_| TimeZone::try_system()).ok();
    let Some(variable) = env::var_os("TZ") else { return load().or(Some(TimeZone::UTC)) };
    let name = variable.to_str()?.trim_prefix(':');
    if name.is_empty() || Path::new(name).has_root() {
        return load();
    }
    // `try_system` would also try `name` as a file in the working directory.
    TimeZone::posix(name).or_else(|_| TimeZone::get(name)).ok()
}
