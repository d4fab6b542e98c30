//! Tests of reading and writing table files.

use super::*;
use crate::game::{Random, Rules};
use crate::strateq::rules::testing::{action, odd_tables, square};
use crate::strateq::rules::{Chip, Kind};

/// Returns the Classic table without comments, with the first occurrence of `old` replaced by `new`.
fn edited(old: &str, new: &str) -> String {
    let words = |line: &String| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = write(Army::Classic.rules()).iter().map(words).collect::<Vec<_>>().join("\n");
    assert!(text.contains(old), "{old}");
    text.replacen(old, new, 1)
}

#[test]
fn every_army_has_no_problems_and_survives_being_written() {
    Army::ALL.into_iter().for_each(|army| assert_eq!(read(army.text()).problems, []));
    for rules in odd_tables() {
        assert_eq!(read(&write(&rules).join("\n")).rules, Some(rules));
    }
}

#[test]
fn a_note_that_begins_like_one_of_the_originals_rules_is_still_a_note() {
    let reading = read(&format!("Ships fire far\nValues are doubled\n{}\nholding off", edited("", "")));
    assert_eq!(reading.rules.as_ref(), Some(&**Army::Classic.rules()));
    assert_eq!(reading.problems.iter().map(|p| (p.severity, p.line)).collect::<Vec<_>>(), [(Severity::Warning, 32)]);
    assert_eq!(reading.problems[0].message, "`holding` takes `yes` or `no`: the line is ignored");
}

#[test]
fn an_error_in_the_originals_words_names_its_cause() {
    for (old, new, cause) in [
        ("walk 1x2", "walk 0x2", "`0x2` is not a walk"),
        ("attacks diagonal 1\n", "attacks\n", "the line ends before the pattern"),
        ("bonus 20", "bonus 200", "the bonus is a whole number from 0 to 99"),
        ("bonus 20", "bonus 20 bonus 5", "`bonus` is not expected here"),
        ("makes 1 2 4", "makes 3", "1, 2 or 4 squares"),
        ("values 1 2 3 4", "values 1 2 3", "the line ends before the value of chip 4"),
        ("ships ram", "ships ram\nships fire", "`ships` is given twice"),
    ] {
        let Reading { rules, problems } = read(&Army::Original.text().replace(old, new));
        assert!(rules.is_none() && problems[0].message.contains(cause), "{new}: {problems:?}");
    }
}

#[test]
fn editors_and_spreadsheets_change_nothing() {
    let plain = edited("", "");
    let (types, rest) = plain.split_at(plain.find("money").unwrap());
    for text in [
        plain.replace(' ', "\t"),
        plain.replace(' ', ";").replace('\n', ";;\r\n"),
        format!("\"{}\"", plain.replace(' ', "\",\"").replace('\n', "\"\n\"")),
        format!("\u{feff}My table\n========\n\n  {}\x1a", plain.replace('\n', " # note\r\r  ")),
        format!("{rest}\n{}", types.to_uppercase().replace('-', "\u{2013}").replace("MAIN ", "")),
        plain.replace(" .", ".").replace("row", "row ").replace("money", "Money:"),
    ] {
        let reading = read(&files::decode(text.as_bytes()));
        assert_eq!(reading.problems, []);
        assert_eq!(reading.rules.as_ref(), Some(&**Army::Classic.rules()));
    }
}

#[test]
fn a_note_among_the_data_is_ignored_with_a_warning() {
    let reading = read(&edited("money", "Tried on Sunday\nmoney"));
    assert_eq!(reading.rules.as_ref(), Some(&**Army::Classic.rules()));
    assert_eq!(reading.problems.iter().map(|p| (p.severity, p.line)).collect::<Vec<_>>(), [(Severity::Warning, 16)]);
}

#[test]
fn an_error_names_its_place_and_cause() {
    for (old, new, line, column, cause) in [
        ("S 1 2", "S 1 200", 1, Some(13), "the armour is a whole number from 1 to 99, not `200`"),
        ("S 1 2", "S 3 2", 1, Some(11), "1, 2 or 4 squares"),
        ("2 1 line 1", "2 line 1", 1, Some(19), "the bounty is a whole number"),
        ("line 1", "", 1, Some(20), "the line ends before the pattern"),
        ("line 1", "line 1 2", 1, Some(28), "`2` is not expected here"),
        ("line 1", "hop", 1, Some(21), "`hop` is not a pattern"),
        ("1x2", "1x5", 5, Some(29), "`1x5` is not a leap"),
        ("Warrior W", "Warrior S", 2, Some(9), "the Soldier's letter already"),
        ("Warrior W", "Soldier W", 2, Some(1), "given twice"),
        ("Warrior", "Worrier", 29, None, "there is no line for Warrior"),
        ("10 4 -", "10 4 30", 7, Some(18), "cannot be bought"),
        ("money 10", "money 1,000", 16, Some(9), "`000` is not expected here"),
        ("chips", "chips 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1", 17, None, "25 chips do not fit"),
        ("row . K K", "row K K", 18, Some(25), "11 squares"),
        ("row . K K", "row . K .", 18, Some(7), "needs its letter on 2 x 2 squares"),
        ("row . K K", "row ? K K", 18, Some(5), "`?` is not a type's letter"),
        ("row . K K", "row : K K", 18, Some(5), "mirror image on a12"),
        ("Y E M", "E E M", 18, Some(15), "needs one Emperor, and has 2"),
        ("y e m", "y e .", 18, None, "needs one Empress, and has 0"),
        ("row . K K", "# . K K", 29, None, "11 `row` lines"),
    ] {
        let reading = read(&edited(old, new));
        let error = reading.problems.iter().find(|problem| problem.severity == Severity::Error).expect(new);
        assert!(reading.rules.is_none() && error.message.contains(cause), "{new}: {}", error.message);
        assert_eq!((error.line, error.column), (line, column), "{new}");
    }
}

#[test]
fn a_table_changes_sizes_patterns_and_chips() {
    let text = edited("Pegasus P 1 5 4 9 4 leap 1x2 1x3", "Pegasus P 2 5 4 9 4 leap 0x4");
    let rules = read(&text.replacen("row . . . . . . .", "row P P . . . . 3", 1)).rules.unwrap();
    let start = rules.start(1);
    assert_eq!((start.chip(square("g4")), rules.makers(Kind::Pegasus).next()), (Chip::new(3), Some(Kind::Dock)));
    assert_eq!(rules.check(&start, (), action("a4 to a8")), Ok(()));
    assert_eq!(read(&write(&rules).join("\n")).rules, Some(rules));
}

#[test]
fn any_damage_gives_a_playable_table_or_an_error() {
    let mut dice = Random::new(1993);
    let tables = [edited("", ""), write(built_in()).join("\n")].map(String::into_bytes);
    for plain in tables.iter().cycle().take(2000) {
        let mut bytes = plain.clone();
        for _ in 0..=dice.below(2) {
            bytes[dice.below(plain.len())] = b"0149 \n.:-#xKBbe\xe9"[dice.below(16)];
        }
        let reading = read(&files::decode(&bytes));
        assert_eq!(reading.rules.is_none(), reading.problems.iter().any(|p| p.severity == Severity::Error));
        if let Some(rules) = reading.rules {
            let start = rules.start(1);
            assert!(rules.actions(&start).into_iter().all(|action| rules.after(&start, Some(action)) != start));
        }
    }
}

#[test]
fn a_misspelt_first_type_is_no_title() {
    let problems = read(&Army::Classic.text().replace("\nSoldier", "\nSolider")).problems;
    assert!(problems[0].message.starts_with("`Solider` is not a type"), "{problems:?}");
}
