//! Keeps the user name and the password of a URL out of messages.

/// Returns the user name and password in `url`, if it has any.
pub(crate) fn find_credentials(url: &str) -> Option<&str> {
    Some(url.split_once("://")?.1.rsplit_once('@')?.0)
}

/// Replaces the user name and password of each URL in `text` with `***`.
pub(crate) fn redact_credentials(text: &str) -> String {
    let redact_word = |word: &str| match find_credentials(word) {
        Some(credentials) => word.replacen(&format!("://{credentials}@"), "://***@", 1),
        None => word.to_owned(),
    };
    text.split_inclusive(char::is_whitespace).map(redact_word).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn redact_credentials_hides_only_user_info() {
        let text = "'https://me:p@ss/@example.org/a.git' and me@example.org";
        assert_eq!(redact_credentials(text), "'https://***@example.org/a.git' and me@example.org");
    }
}
