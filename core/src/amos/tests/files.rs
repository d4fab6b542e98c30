//! Tests of listing tokenised `.AMOS` files. The files are assembled here from AMOS's token numbers.

use crate::amos::{is_tokenised, list};

fn line(indent: u8, words: &[u16]) -> Vec<u8> {
    let tokens = words.iter().chain(&[0]).flat_map(|word| word.to_be_bytes());
    [words.len() as u8 + 2, indent + 1].into_iter().chain(tokens).collect()
}

fn file(lines: &[Vec<u8>]) -> Vec<u8> {
    let lines = lines.concat();
    [b"AMOS Basic V134 ", &(lines.len() as u32).to_be_bytes()[..], &lines, b"AmBs\0\0"].concat()
}

/// Encodes a token that is followed by a one-letter name.
const fn named(token: u16, letter: u8, flags: u16) -> [u16; 4] {
    [token, 0, 0x0200 | flags, (letter as u16) << 8]
}

fn sample() -> Vec<u8> {
    let (i, x) = (named(0x0006, b'i', 0), named(0x0006, b'x', 1));
    file(&[
        line(0, &[0x0652, 3, 0x20E4, 0x2100]),
        line(0, &[&[0x023C, 0][..], &i, &[0xFFA2, 0x001E, 0, 2, 0x0094, 0x0036, 0, 3]].concat()),
        line(3, &[&x[..], &[0xFFA2, 0x0046, 0xC000, 0x0041, 0xFFE2], &i, &[0x0054, 0x0476], &x].concat()),
        line(3, &[&[0x0290, 0, 0, 0x0074][..], &i, &[0x007C, 0xFF58, 0x003E, 0, 4]].concat()),
        line(0, &[0x0246]),
        line(0, &[&named(0x000C, b'l', 0)[..], &[0x0476, 0x0026, 3, 0x656E, 0x6400]].concat()),
    ])
}

#[test]
fn a_tokenised_file_lists_as_the_editor_shows_it_and_runs() {
    assert!(is_tokenised(&sample()) && !is_tokenised(b"Print 1"));
    let text = list(&sample()).unwrap().text;
    let expected = "' ä!\nFor I=%10 To $3\n   X#=1.5*I : Print X#\n   Exit If(I) and 4\nNext\nL: Print \"end\"\n";
    assert_eq!(text, expected);
    super::prints(&text, "3|4.5|end");
}

#[test]
fn an_extensions_keyword_is_listed_and_refused() {
    let text = list(&file(&[line(0, &[0x004E, 0x0C00, 0x0016])])).unwrap().text;
    super::fails(&text, 1, "`Extension_12_0016`, an extension's keyword, is not supported");
}

#[test]
fn an_encrypted_or_compiled_procedure_is_passed_over_and_reported() {
    for (flags, what) in [(0x2000, "encrypted"), (0x1000, "machine code")] {
        let heading = line(0, &[&[0x0376, 0, 24, 0, flags][..], &named(0x0006, b'p', 0)].concat());
        let listing = list(&file(&[heading, vec![0xFF; 10], line(0, &[0x0390]), line(0, &[0x03B6])])).unwrap();
        assert!(listing.text.ends_with("End Proc\nEnd\n"), "{}", listing.text);
        assert_eq!(
            listing.unreadable.unwrap().to_string(),
            format!("line 1: this procedure is {what}, in `Procedure P`")
        );
    }
}

#[test]
fn a_file_that_is_cut_short_or_damaged_says_so() {
    let whole = sample();
    for length in 0..whole.len() - b"AmBs\0\0".len() {
        assert_eq!(list(&whole[..length]).unwrap_err(), "this AMOS file is truncated");
    }
    assert_eq!(list(&file(&[line(0, &[0x03B6]), vec![0, 1]])).unwrap_err(), "this AMOS file is damaged at line 2");
}
