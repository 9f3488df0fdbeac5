//! A program's commands, declared once for parsing, help, suggestions and completion.

use std::iter;

use crate::{
    error::{ParseResult, SyntaxError},
    keywords::{Keywords, MAX_KEYWORDS},
    list::starts_like_list,
    rule::{Form, Rule},
    spelling::find_nearest,
    text::{format_alternatives, format_excerpt},
    word::Word,
    words::Words,
};

/// The commands of a program.
#[derive(Debug)]
pub struct Grammar<C: 'static> {
    pub(crate) rules: &'static [Rule<C>],
    pub(crate) keywords: Keywords,
}

impl<C> Grammar<C> {
    /// Creates a grammar of up to 24 `rules`, which the help lists in this order.
    pub const fn new(rules: &'static [Rule<C>]) -> Self {
        let (mut names, mut index) = ([""; MAX_KEYWORDS], 0);
        while index < rules.len() {
            names[index] = rules[index].keyword();
            index += 1;
        }
        Self { rules, keywords: Keywords::new(&names) }
    }

    /// Returns the index of the rule whose keyword is `word`.
    pub(crate) fn find(&self, word: Word<'_>) -> ParseResult<u8> {
        self.keywords.find(word).ok_or_else(|| self.build_unknown_command_error(word))
    }

    fn rule(&self, word: Word<'_>) -> ParseResult<&Rule<C>> {
        self.find(word).map(|keyword_index| &self.rules[usize::from(keyword_index)])
    }

    /// Parses the command in `line`.
    pub(crate) fn parse_command(&self, line: &str) -> ParseResult<C> {
        let keyword = Words::new(line).parse_word("a command")?;
        self.rule(keyword)?.parse_one(line, keyword.end.try_into().unwrap_or(u32::MAX))
    }

    /// Whether a keyword names the command that ends the input.
    pub fn is_last(&self, keyword: Word<'_>) -> bool {
        self.rule(keyword).is_ok_and(|rule| rule.is_last)
    }

    /// Returns the terminating command, which end of input implies.
    pub fn last(&self) -> Option<C> {
        self.rules.iter().find(|rule| rule.is_last)?.parse_one("", 0).ok()
    }

    /// The forms of the command that a keyword names.
    ///
    /// # Errors
    ///
    /// If `keyword` is not a command.
    pub fn find_forms(&self, keyword: Word<'_>) -> ParseResult<&[Form]> {
        self.rule(keyword).map(Rule::forms)
    }

    /// The forms of all commands, in order.
    pub fn forms(&self) -> impl Iterator<Item = Form> {
        self.rules.iter().flat_map(Rule::forms).copied()
    }

    /// Lists the keywords that can follow the line prefix `start`.
    pub fn list_next_keywords(&self, start: &str) -> Vec<&'static str> {
        let mut words = Words::new(start);
        let Some(first) = words.next() else {
            return self.rules.iter().map(Rule::keyword).collect();
        };
        let position = 1 + iter::from_fn(|| words.parse_argument().ok()?).count();
        let forms = self.find_forms(first).unwrap_or_default().iter();
        let arguments = forms.filter_map(|form| form.usage.split(' ').nth(position));
        let options = arguments.flat_map(|argument| argument.split(['[', '|', ']']));
        options.filter(|option| option.contains(char::is_lowercase)).collect()
    }

    #[cold]
    fn build_unknown_command_error(&self, word: Word<'_>) -> SyntaxError {
        let shown = format_excerpt(word.as_str());
        if starts_like_list(word) {
            let error = word.error_with_message(format!("expected a command, found `{shown}`"));
            return error.with_hint("a line of numbers is allowed only before the first command");
        }
        let keywords = || self.rules.iter().map(Rule::keyword);
        let nearest = find_nearest(&shown, keywords());
        let hint = match self.rules.iter().find(|rule| Some(rule.keyword()) == nearest) {
            Some(rule) => format!("did you mean `{}`?", rule.forms()[0].usage),
            None => format!("use {}", format_alternatives(keywords())),
        };
        word.error_with_message(format!("unknown command `{shown}`")).with_hint(hint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GRAMMAR: Grammar<()> = Grammar::new(&[
        Rule::new("set NAME on|off", "", &|_| Ok(())).or("set NAME [auto|N]", ""),
        Rule::last("end", "", &|_| Ok(())),
    ]);

    #[test]
    fn list_next_keywords_covers_each_form() {
        assert_eq!(GRAMMAR.list_next_keywords(" "), ["set", "end"]);
        assert_eq!(GRAMMAR.list_next_keywords("SET \"two words\" "), ["on", "off", "auto"]);
        for start in ["set ", "set x on ", "end ", "other "] {
            assert_eq!(GRAMMAR.list_next_keywords(start), [""; 0], "{start}");
        }
    }

    #[test]
    fn usage_hint_lists_all_forms() {
        let rule = Rule::new("go A", "", &|_| Ok(())).or("go B", "").or("go C", "");
        assert_eq!(rule.format_usage_hint(), "write `go A`, `go B` or `go C`");
    }

    #[test]
    fn rule_debug_prints_forms() {
        assert_eq!(format!("{:?}", GRAMMAR.rules[1]), r#"[Form { usage: "end", about: "" }]"#);
    }
}
