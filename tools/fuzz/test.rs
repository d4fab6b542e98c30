//! Runs every fuzz target on its examples, so that `cargo test` notices when a target no longer reaches its parser.

mod targets;

#[test]
fn every_target_accepts_an_example_and_survives_truncated_ones() {
    for target in &targets::TARGETS {
        let examples = (target.examples)();
        assert!(examples.iter().any(|example| (target.run)(example)), "{} accepts no example", target.name);
        for example in &examples {
            (target.run)(example);
            (target.run)(&example[..example.len() / 2]);
        }
    }
}
