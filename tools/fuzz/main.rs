//! Connects the target that `FUZZ_TARGET` names to libFuzzer. `tools/fuzz/run` builds and starts this program.
#![no_main]

mod targets;

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs, process};

use targets::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        eprintln!("The targets are: {}", TARGETS.each_ref().map(|target| target.name).join(" "));
        process::exit(2)
    })
});

fn add_examples_to_corpus() {
    let corpus = PathBuf::from(env::var_os("FUZZ_CORPUS").expect("tools/fuzz/run sets FUZZ_CORPUS"));
    for (number, example) in (TARGET.examples)().into_iter().enumerate() {
        fs::write(corpus.join(format!("example-{number}")), example).expect("the corpus is writable");
    }
}

libfuzzer_sys::fuzz_target!(init: add_examples_to_corpus(), |input: &[u8]| {
    (TARGET.run)(input);
});
