//! Lists any bytes as the lines of a `.AMOS` file, and compiles the listing.
#![no_main]

use barricadewb::internals::amos;
use barricadewb::internals::strateq::routine::Routine;

libfuzzer_sys::fuzz_target!(|lines: &[u8]| {
    let file = [b"AMOS Basic V134 ", &(lines.len() as u32).to_be_bytes()[..], lines].concat();
    if let Ok(listing) = amos::list(&file) {
        let _ = Routine::new(&listing.text, Box::new(|_| ()));
    }
});
