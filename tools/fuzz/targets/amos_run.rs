//! Runs any routine that compiles, in the opening position. An action that it gives must be legal.
#![no_main]

use barricadewb::internals::game::{Question, Rules};
use barricadewb::internals::strateq::routine::Routine;
use barricadewb::internals::strateq::ruleset;
use libfuzzer_sys::Corpus;

const STEPS: u64 = 3000;

libfuzzer_sys::fuzz_target!(|source: &str| -> Corpus {
    let Ok(mut routine) = Routine::new(source, Box::new(|_| ())) else { return Corpus::Reject };
    let rules = &**ruleset::built_in();
    let start = rules.start(1);
    if let Ok(action) = routine.act(&Question::new(rules, &start, ()), STEPS) {
        assert!(rules.actions(&start).contains(&action));
    }
    Corpus::Keep
});
