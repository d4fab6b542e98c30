//! Targets for the AMOS lister, compiler and interpreter.

use barricadewb::internals::amos;
use barricadewb::internals::game::{Question, Rules};
use barricadewb::internals::strateq::routine::Routine;
use barricadewb::internals::strateq::ruleset;

const STEPS: u64 = 3000;

/// Compiles a routine and runs it in the opening position. An action that it chooses must be legal.
pub fn text(input: &[u8]) -> bool {
    let source = String::from_utf8_lossy(input);
    let mut routine = match Routine::new(&source, Box::new(|_| ())) {
        Ok(routine) => routine,
        Err(error) => {
            assert!((1..=source.lines().count().max(1)).contains(&error.line));
            return false;
        }
    };
    let rules = &**ruleset::built_in();
    let start = rules.start(1);
    if let Ok(action) = routine.act(&Question::new(rules, &start, ()), STEPS) {
        assert!(rules.actions(&start).contains(&action));
    }
    true
}

/// Lists the input as the lines of a `.AMOS` file, and compiles the listing.
pub fn file(lines: &[u8]) -> bool {
    let file = [b"AMOS Basic V134 ", &(lines.len() as u32).to_be_bytes()[..], lines].concat();
    let Ok(listing) = amos::list(&file) else { return false };
    let _ = Routine::new(&listing.text, Box::new(|_| ()));
    true
}

/// Returns one empty line: its length in words, its indent, and the token that ends it.
pub fn file_examples() -> Vec<Vec<u8>> {
    vec![vec![2, 0, 0, 0]]
}
