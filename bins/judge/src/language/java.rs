//! Finds the names that `javac` and `java` require to match a source file.

use std::iter;

/// The name of a compact source file's class, which the file does not declare.
const DEFAULT_CLASS: &str = "Main";

#[derive(Debug, PartialEq)]
pub(super) struct JavaNames {
    /// The public class, after which the file has to be named.
    pub(super) file_stem: String,
    /// The class that declares `main`, with its package.
    pub(super) main_class: String,
}

pub(super) fn find_names(source: &str) -> JavaNames {
    let tokens: Vec<_> = tokenize(source).collect();
    let (mut package, mut public_class, mut main_class) = (String::new(), None, None);
    // For each open brace, the class that it starts, if any.
    let (mut scopes, mut declared_class, mut is_public) = (Vec::new(), None, false);
    for index in 0..tokens.len() {
        match tokens[index..] {
            ["package", ref rest @ ..] => {
                package =
                    rest.iter().copied().take_while(|&token| token != ";").chain(["."]).collect();
            }
            ["public", ..] => is_public = scopes.is_empty(),
            ["class" | "interface" | "enum" | "record", name, ..]
                if name.starts_with(is_name_part) =>
            {
                declared_class = Some(name);
                public_class = public_class.or(is_public.then_some(name));
            }
            ["{", ..] => {
                scopes.push(declared_class.take());
                is_public = false;
            }
            ["}", ..] => _ = scopes.pop(),
            ["void", "main", "(", ..] if main_class.is_none() => {
                main_class = Some(scopes.iter().flatten().copied().collect::<Vec<_>>().join("$"));
            }
            _ => {}
        }
    }
    let file_stem = public_class.unwrap_or(DEFAULT_CLASS).to_owned();
    let main_class =
        main_class.filter(|class| !class.is_empty()).unwrap_or_else(|| file_stem.clone());
    JavaNames { file_stem, main_class: package + &main_class }
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Splits `source` into names and single characters, without its comments and literals.
fn tokenize(mut source: &str) -> impl Iterator<Item = &str> {
    const DELIMITERS: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    iter::from_fn(move || {
        source = source.trim_start();
        while let Some((start, end)) =
            DELIMITERS.iter().find(|(start, _)| source.starts_with(start))
        {
            let mut rest = source[start.len()..].chars();
            while !rest.as_str().starts_with(end) {
                if rest.next()? == '\\' && start == end {
                    rest.next();
                }
            }
            source = rest.as_str()[end.len()..].trim_start();
        }
        let name_len = source.len() - source.trim_start_matches(is_name_part).len();
        let token;
        (token, source) = source.split_at(name_len.max(source.chars().next()?.len_utf8()));
        Some(token)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn find_names_ignores_comments_and_literals() {
        let cases = [
            ("package a . b;\npublic final class P { public static void main(", "P", "a.b.P"),
            ("// public class X\nclass A { char c = '}'; } class B { void main(", "Main", "B"),
            (r#"class A { String s = "\"}"; public class N { static void main("#, "Main", "A$N"),
            (
                "/* void main( */ class A { Object o = A.class; } public class Я { void main(",
                "Я",
                "Я",
            ),
            ("void main() {}", "Main", "Main"),
        ];
        for (source, file_stem, main_class) in cases {
            let expected = JavaNames { file_stem: file_stem.into(), main_class: main_class.into() };
            assert_eq!(find_names(source), expected);
        }
    }
}
