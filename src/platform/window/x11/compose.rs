//! Composing letters from several keys: a dead key and a letter, or Compose and two characters.

use unicode_normalization::char::compose;
use xkeysym::{Keysym, key};

/// Each dead key, its combining accent, and the character that it types when a space follows.
const ACCENTS: [(u32, char, char); 14] = [
    (key::dead_grave, '\u{300}', '`'),
    (key::dead_acute, '\u{301}', '\''),
    (key::dead_circumflex, '\u{302}', '^'),
    (key::dead_tilde, '\u{303}', '~'),
    (key::dead_macron, '\u{304}', '¯'),
    (key::dead_breve, '\u{306}', '˘'),
    (key::dead_abovedot, '\u{307}', '˙'),
    (key::dead_diaeresis, '\u{308}', '"'),
    (key::dead_abovering, '\u{30a}', '°'),
    (key::dead_doubleacute, '\u{30b}', '˝'),
    (key::dead_caron, '\u{30c}', 'ˇ'),
    (key::dead_belowcomma, '\u{326}', ','),
    (key::dead_cedilla, '\u{327}', '¸'),
    (key::dead_ogonek, '\u{328}', '˛'),
];

/// Further characters that select an accent after Compose, in addition to those in `ACCENTS`.
const SPELLINGS: [(&str, char); 8] = [
    ("´", '\u{301}'),
    ("-_", '\u{304}'),
    ("(bU", '\u{306}'),
    (".", '\u{307}'),
    ("o*", '\u{30a}'),
    ("=", '\u{30b}'),
    ("c<", '\u{30c}'),
    (";", '\u{328}'),
];

/// The Compose sequences that do not simply add an accent. Each entry is two typed characters and the result.
const LIGATURES: [&str; 20] = [
    "ssß", "aeæ", "oeœ", "aaå", "/oø", "/lł", "-dđ", "dhð", "thþ", "ngŋ", "=e€", "=c€", "-l£", "<<«", ">>»", "??¿",
    "!!¡", "oo°", "oc©", "i.ı",
];

/// A state machine for dead keys and Compose sequences.
#[derive(Clone, Copy, Default)]
pub enum Composer {
    #[default]
    Idle,
    /// A dead key has been pressed.
    Accent { accent: char, alone: char },
    /// Compose has been pressed, and perhaps the first character.
    Sequence(Option<char>),
}

impl Composer {
    pub fn is_idle(self) -> bool {
        matches!(self, Composer::Idle)
    }

    /// Handles a key, and returns the letter that it completes, if any. A key such as Shift leaves the state unchanged.
    pub fn press(&mut self, symbol: Keysym) -> Option<char> {
        let dead = ACCENTS.iter().find(|(dead, ..)| *dead == symbol.raw());
        let letter = match (dead, *self) {
            _ if symbol.raw() == key::Multi_key => return self.wait(Composer::Sequence(None)),
            (Some(&(_, accent, alone)), Composer::Idle) => return self.wait(Composer::Accent { accent, alone }),
            (Some(&(_, _, alone)), _) => alone,
            (None, _) => symbol.key_char().filter(|letter| !letter.is_control())?,
        };
        match std::mem::take(self) {
            Composer::Idle => Some(letter),
            Composer::Accent { alone, .. } if letter == ' ' => Some(alone),
            Composer::Accent { accent, .. } => compose(letter, accent).or(Some(letter)),
            Composer::Sequence(None) => self.wait(Composer::Sequence(Some(letter))),
            Composer::Sequence(Some(first)) => pair(first, letter).or_else(|| pair(letter, first)),
        }
    }

    fn wait(&mut self, state: Composer) -> Option<char> {
        *self = state;
        None
    }
}

fn pair(first: char, second: char) -> Option<char> {
    let small = String::from_iter([first, second]).to_ascii_lowercase();
    if let Some(ligature) = LIGATURES.iter().find_map(|entry| entry.strip_prefix(&small)) {
        let is_capital = [first, second].iter().all(|letter| !letter.is_lowercase()) && ligature != "ß";
        return if is_capital { ligature.to_uppercase().chars().next() } else { ligature.chars().next() };
    }
    let typed = ACCENTS.iter().filter(|&&(_, _, alone)| alone == first).map(|&(_, accent, _)| accent);
    let spelt = SPELLINGS.iter().filter(|(spellings, _)| spellings.contains(first)).map(|&(_, accent)| accent);
    // A comma means an ogonek under a, e, i and u. Otherwise a cedilla is preferred to a comma below.
    let hook = (first == ',' && "aeiuAEIU".contains(second)).then_some('\u{328}');
    hook.into_iter()
        .chain((first == ',').then_some('\u{327}'))
        .chain(typed)
        .chain(spelt)
        .find_map(|accent| compose(second, accent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compose_and_two_characters_in_either_order_make_a_letter() {
        for (keys, letter) in [
            ("\"u", 'ü'),
            ("u\"", 'ü'),
            ("'E", 'É'),
            (",c", 'ç'),
            (",a", 'ą'),
            ("ss", 'ß'),
            ("AE", 'Æ'),
            ("O/", 'Ø'),
            ("cz", 'ž'),
            ("oA", 'Å'),
        ] {
            let mut composer = Composer::default();
            let symbols =
                [key::Multi_key, key::Shift_L].map(Keysym::new).into_iter().chain(keys.chars().map(Keysym::from_char));
            assert_eq!(symbols.filter_map(|symbol| composer.press(symbol)).collect::<Vec<_>>(), [letter], "{keys}");
            assert!(composer.is_idle());
        }
    }
}
