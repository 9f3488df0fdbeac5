//! A repeat is serialized as the three fields that release 0.3 wrote.
//!
//! A repeat after completion has a further field in a text format. A binary format identifies
//! fields by position, so there the start date has the suffix ` after`.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Date, Repeat, Span, Unit};

const AFTER_SUFFIX: &str = " after";

#[derive(Serialize, Deserialize)]
#[serde(rename = "Repeat")]
struct Readable {
    count: u16,
    unit: Unit,
    start: Date,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    after_completion: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Repeat")]
struct Binary {
    count: u16,
    unit: Unit,
    start: String,
}

impl Serialize for Repeat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Span { count, unit } = self.span();
        let count = count.try_into().map_err(serde::ser::Error::custom)?;
        let (start, after_completion) = (self.start(), self.is_after_completion());
        if serializer.is_human_readable() {
            return Readable { count, unit, start, after_completion }.serialize(serializer);
        }
        let start = format!("{start}{}", if after_completion { AFTER_SUFFIX } else { "" });
        Binary { count, unit, start }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Repeat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Readable { count, unit, start, after_completion } = if deserializer.is_human_readable()
        {
            Readable::deserialize(deserializer)?
        } else {
            let Binary { count, unit, start } = Binary::deserialize(deserializer)?;
            let after_completion = start.ends_with(AFTER_SUFFIX);
            let start = start.trim_suffix(AFTER_SUFFIX).parse().map_err(Error::custom)?;
            Readable { count, unit, start, after_completion }
        };
        let create = if after_completion { Self::after_completion } else { Self::new };
        create(Span::new(count.into(), unit), start).map_err(Error::custom)
    }
}
