//! Compiles any text as a routine.
#![no_main]

use barricadewb::internals::strateq::routine::Routine;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = String::from_utf8_lossy(bytes);
    if let Err(error) = Routine::new(&source, Box::new(|_| ())) {
        assert!((1..=source.lines().count().max(1)).contains(&error.line));
    }
});
