//! Recovers a Boards file that was quoted in a mail or a chat.

const FENCE: &str = "```";

/// Removes `>` quote markers and code fences from `text`. Every line keeps its line number.
pub fn unquoted(text: String) -> String {
    // The quote markers in front of the first `$` heading are taken to be the prefix of every line.
    let before_dollar = text.lines().filter_map(|line| Some(line.split_once('$')?.0));
    let marks = before_dollar.into_iter().find(|start| start.chars().all(|symbol| "> \t`".contains(symbol)));
    let marks = marks.filter(|start| start.starts_with('>')).unwrap_or_default();
    if marks.is_empty() && !text.contains(FENCE) {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for line in text.lines() {
        let line = if line == marks.trim_end() { "" } else { line.strip_prefix(marks).unwrap_or(line) };
        plain += match line.strip_prefix(FENCE) {
            Some(rest) if rest.starts_with('$') => rest,
            Some(_) => "",
            None => line.strip_suffix(FENCE).unwrap_or(line),
        };
        plain.push('\n');
    }
    plain
}
