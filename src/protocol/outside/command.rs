//! Splits an outside player's command line into words.

/// Splits a command into the program and its arguments. Quotes work as in a POSIX shell, but nothing is expanded.
pub fn command_words(command: &str) -> Result<Vec<String>, String> {
    // Backslashes separate folders on Windows, so they are not escape characters there.
    split(command, if cfg!(windows) { &['#', '\\'] } else { &['#'] })
}

/// Splits `command`, treating the characters in `plain` as ordinary text. To hide them from `shlex`, they are replaced
/// by Unicode noncharacters during the split.
fn split(command: &str, plain: &[char]) -> Result<Vec<String>, String> {
    let disguises = || plain.iter().map(char::to_string).zip(["\u{fdd0}", "\u{fdd1}"]);
    let disguised = disguises().fold(command.to_owned(), |text, (real, mask)| text.replace(&real, mask));
    let words = shlex::split(&disguised).ok_or("its command has an unclosed quote or ends in a backslash")?;
    if words.first().is_none_or(String::is_empty) {
        return Err("its command names no program".into());
    }
    Ok(words.into_iter().map(|word| disguises().fold(word, |text, (real, mask)| text.replace(mask, &real))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_join_words_and_nothing_is_expanded() {
        let words = command_words(r#"run "my player" 'a "b"' $HOME #1 ;"#).unwrap();
        assert_eq!(words, ["run", "my player", r#"a "b""#, "$HOME", "#1", ";"]);
    }

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split(r#""C:\Program Files\py.exe" \\host\bots\me.py 'D:\'"#, &['#', '\\']).unwrap();
        assert_eq!(words, [r"C:\Program Files\py.exe", r"\\host\bots\me.py", r"D:\"]);
    }

    #[test]
    fn an_unclosed_quote_and_an_empty_program_are_refused() {
        assert!(command_words("run 'away").unwrap_err().contains("unclosed quote"));
        assert!(command_words("'' x").unwrap_err().contains("no program"));
    }
}
