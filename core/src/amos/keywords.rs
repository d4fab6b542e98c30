//! The table of all AMOS keywords, and the list of those that the interpreter supports.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::functions;

/// The keywords that the compiler supports, in addition to the names in [`functions`].
const SUPPORTED: &str = "Add,and,Bchg,Bclr,Bset,Btst,Data,Dec,Def Fn,Dim,Do,Else,Else If,End,End If,End Proc,Exit,\
    Exit If,False,Fn,For,Global,Gosub,Goto,If,Inc,Loop,Max,Min,mod,Next,Not,On,or,Param,Param#,Param$,Pop,Pop Proc,\
    Print,Proc,Procedure,Randomize,Read,Rem,Repeat,Restore,Return,Rnd,Set Buffer,Set Stack,Shared,Sort,Step,Stop,Swap,\
    Then,Timer,To,True,Until,Wait,Wait Vbl,Wend,While,xor";

/// The maximum number of words in a keyword.
pub const MOST_WORDS: usize = 4;

/// A keyword or symbol, with the spelling and spacing that AMOS's editor gives it.
#[derive(Clone, Copy, Debug)]
pub struct Keyword {
    pub name: &'static str,
    pub has_space_before: bool,
    pub has_space_after: bool,
}

struct Table {
    by_number: HashMap<u32, Keyword>,
    /// Maps the upper-case name, both with and without its spaces, to the usual spelling.
    by_name: HashMap<String, &'static str>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table { by_number: HashMap::new(), by_name: HashMap::new() };
    for row in include_str!("keywords.tsv").lines().filter(|row| !row.starts_with('#')) {
        let [spacing, name, numbers] = row.split('\t').collect::<Vec<_>>()[..] else {
            unreachable!("a row has three columns")
        };
        let keyword = Keyword { name, has_space_before: spacing != "-", has_space_after: spacing == "s" };
        for number in numbers.split(' ') {
            table.by_number.insert(u32::from_str_radix(number, 16).expect("the numbers are hexadecimal"), keyword);
        }
        table.by_name.insert(name.to_uppercase(), name);
        table.by_name.entry(name.to_uppercase().replace(' ', "")).or_insert(name);
    }
    table
});

/// Looks up a keyword by its token number in a `.AMOS` file.
pub fn by_number(number: u32) -> Option<Keyword> {
    TABLE.by_number.get(&number).copied()
}

/// Returns the usual spelling of a keyword, given its upper-case name.
pub fn by_name(capitals: &str) -> Option<&'static str> {
    TABLE.by_name.get(capitals).copied()
}

pub fn is_supported(name: &str) -> bool {
    SUPPORTED.split(',').any(|supported| supported == name) || functions::named(name).next().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_supported_keyword_is_in_the_table_and_in_the_manual() {
        let manual = include_str!("../../../docs/amos.md");
        for name in SUPPORTED.split(',').chain(functions::ALL.iter().map(|function| function.name)) {
            assert_eq!(by_name(&name.to_uppercase()), Some(name));
            assert!(manual.contains(&format!("`{name}`")), "the manual lacks `{name}`");
        }
    }
}
