//! The one table of attributes, which decides whether a `name:value` word runs, is rejected or is
//! text, and what a rejection suggests.

use task_file::{Clock, dates::parse_date};

/// The shortest prefix that stands for an attribute's name.
const MIN_PREFIX_LEN: usize = 3;

/// A field that an attribute sets or filters by.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Key {
    Due,
    Wait,
    Priority,
    Project,
    Every,
    After,
    /// todo.txt's key, which means `Every` if the value starts with `+`, and otherwise `After`.
    Rec,
}

struct Attribute {
    name: &'static str,
    /// `None` for another tool's attribute.
    key: Option<Key>,
    /// The start of each unsupported form after the name, and the arguments with its meaning here.
    /// In those, `{}` is the rest of the word, and `{<}` is the day before that date.
    equivalents: &'static [(&'static str, &'static str)],
}

const fn define(
    name: &'static str,
    key: Option<Key>,
    equivalents: &'static [(&'static str, &'static str)],
) -> Attribute {
    Attribute { name, key, equivalents }
}

/// The first name of each key is the one that suggestions use.
const ATTRIBUTES: [Attribute; 22] = [
    define(
        "due",
        Some(Key::Due),
        &[(".before:", "due:{<}"), (".by:", "due:{}"), (".none:", "due:none")],
    ),
    define(
        "wait",
        Some(Key::Wait),
        &[(".before:", "wait:{<}"), (".by:", "wait:{}"), (".none:", "wait:none")],
    ),
    define("t", Some(Key::Wait), &[]),
    define("pri", Some(Key::Priority), &[(".none:", "pri:none")]),
    define("priority", Some(Key::Priority), &[(".none:", "pri:none")]),
    define(
        "project",
        Some(Key::Project),
        &[
            (".not:", "--not project:{}"),
            (".isnt:", "--not project:{}"),
            (".is:", "project:{}"),
            (".none:", "project:none"),
            (".any:", "-- project:"),
        ],
    ),
    define("every", Some(Key::Every), &[]),
    define("recur", Some(Key::Every), &[(".none:", "every:none")]),
    define("after", Some(Key::After), &[]),
    define("rec", Some(Key::Rec), &[]),
    define(
        "tags",
        None,
        &[(":", "+{}"), (".has:", "+{}"), (".hasnt:", "--not +{}"), (".not:", "--not +{}")],
    ),
    define("status", None, &[(":completed", "--done"), (":waiting", "--waiting")]),
    define(
        "description",
        None,
        &[
            (":", "--description {}"),
            (".has:", "{}"),
            (".contains:", "{}"),
            (".hasnt:", "--not {}"),
        ],
    ),
    define("end", None, &[(".after:", "--since {}")]),
    define("depends", None, &[]),
    define("entry", None, &[]),
    define("limit", None, &[]),
    define("modified", None, &[]),
    define("scheduled", None, &[]),
    define("start", None, &[]),
    define("until", None, &[]),
    define("urgency", None, &[]),
];

/// A word that starts with the name of a known attribute.
#[derive(Clone, Copy)]
pub(crate) struct AttributeWord<'a> {
    attribute: &'static Attribute,
    /// The text after the name, such as `:fri` or `.before:fri`.
    suffix: &'a str,
    pub(crate) value: &'a str,
}

impl<'a> AttributeWord<'a> {
    /// Parses `NAME[.MODIFIER]:VALUE`, where NAME is in any letter case and may be abbreviated.
    pub(crate) fn parse(word: &'a str) -> Option<Self> {
        let (head, value) = word.split_once(':')?;
        let name = head.split('.').next()?;
        let is_exact = |attribute: &&Attribute| attribute.name.eq_ignore_ascii_case(name);
        let is_abbreviated = |attribute: &&Attribute| {
            name.len() >= MIN_PREFIX_LEN && attribute.name.starts_with(&name.to_ascii_lowercase())
        };
        let attribute =
            ATTRIBUTES.iter().find(is_exact).or_else(|| ATTRIBUTES.iter().find(is_abbreviated))?;
        let suffix = &word[name.len()..];
        // A file name such as `start.sh:12` has no modifier.
        let modifier = head[name.len()..].trim_prefix('.').to_ascii_lowercase();
        (suffix.starts_with(':') || MODIFIERS.split(' ').any(|known| known == modifier))
            .then_some(Self { attribute, suffix, value })
    }

    /// The field that the word sets, unless the attribute or its modifier is unsupported.
    pub(crate) fn key(self) -> Option<Key> {
        self.attribute.key.filter(|_| !self.has_modifier())
    }

    /// Whether the word has a modifier, which only a filter can have.
    pub(super) fn has_modifier(self) -> bool {
        !self.suffix.starts_with(':')
    }

    /// Returns the arguments that mean the same as this unsupported word, if there are any.
    pub(super) fn find_equivalent(self, clock: &Clock) -> Option<Vec<String>> {
        let mut equivalents = self.attribute.equivalents.iter();
        let (value, template) = equivalents
            .find_map(|(start, template)| Some((self.suffix.strip_prefix(start)?, template)))?;
        if value.is_empty() == template.contains('{') {
            return None;
        }
        let day_before = match parse_date(value, clock) {
            // In Taskwarrior, the end of a period is its last second.
            Ok(date) if !value.starts_with("eo") => date.yesterday().ok()?.to_string(),
            _ => value.into(),
        };
        let items: Vec<_> =
            if template.contains("+{}") { value.split(',').collect() } else { vec![value] };
        let expand = |item| {
            template
                .split(' ')
                .map(|word| word.replace("{<}", &day_before).replace("{}", item))
                .collect::<Vec<_>>()
        };
        Some(items.into_iter().flat_map(expand).collect())
    }
}

/// Taskwarrior's attribute modifiers.
const MODIFIERS: &str = "before under below after over above by none any is equals isnt not has \
    contains hasnt startswith left endswith right word noword";

impl Key {
    pub(super) fn name(self) -> &'static str {
        let attribute = ATTRIBUTES.iter().find(|attribute| attribute.key == Some(self));
        attribute.map_or("", |attribute| attribute.name)
    }
}
