//! Tests of parsing Boards files, including malformed ones.

use std::fs;

use super::*;
use crate::files::{Severity, decode};

/// Parses a text with exactly one board. Returns its layout, and each problem's line number and message.
fn only_board(text: &str) -> (Option<Layout>, Vec<(usize, String)>) {
    let collection = read(text);
    let [entry] = &collection.entries[..] else { panic!("not one entry: {collection:?}") };
    let problems = collection.problems.iter().map(|problem| (problem.line, problem.message.clone())).collect();
    (entry.board.as_ref().map(|board| board.layout().clone()), problems)
}

#[test]
fn every_way_of_saving_gives_the_expected_boards_and_problems() {
    let expected = fs::read_to_string(data("as-saved/expected.tsv")).unwrap();
    for case in expected.lines().skip(1) {
        let [file, boards, worst] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let collection = load(&data("as-saved").join(file)).unwrap();
        let boards: Vec<String> = match boards {
            "Board 1 to Board 64" => (1..=64).map(|number| format!("Board {number}")).collect(),
            _ => boards.split(", ").map(String::from).collect(),
        };
        assert_eq!(names(&collection), boards, "{file}");
        for board in collection.boards() {
            assert_eq!(*board.layout(), sample(if board.name() == "Ring" { "Ring" } else { "Meadow" }), "{file}");
        }
        let found = collection.problems.iter().map(|problem| problem.severity).max();
        assert_eq!(found.map_or("none".into(), |severity| severity.to_string()), worst, "{file}");
    }
}

#[test]
fn an_error_names_the_cause_the_board_and_the_place() {
    let fault = |change: fn(&mut Vec<String>)| {
        let problem = read(&typed("Ring", change)).problems.remove(0);
        assert_eq!(problem.severity, Severity::Error);
        (problem.line, problem.column, problem.message.strip_suffix(" (board `Ring`)").unwrap().to_owned())
    };
    assert_eq!(fault(|rows| drop(rows.pop())), (1, None, "15 rows, not 16".into()));
    assert_eq!(fault(|rows| rows[2].push_str("##")), (4, Some(17), "a row of 18 fields, not 16".into()));
    assert_eq!(fault(|rows| rows[2].push('#')).2, "a row of 17 fields, not 16");
    assert_eq!(fault(|rows| rows[0].replace_range(2..3, "5")), (2, Some(3), "unknown character `5`".into()));
    assert_eq!(fault(|rows| rows[4].replace_range(1..2, "$")), (6, Some(2), "unknown character `$`".into()));
    assert_eq!(fault(|rows| rows[15].replace_range(..1, "×")).2, "unknown character `×` (U+00D7)");
    assert_eq!(fault(|rows| *rows = vec![rows.concat()[1..].into()]).2, "255 fields, not 256");
    assert_eq!(fault(|rows| *rows = vec![rows.concat().replace('*', "X")]).2, "unknown character `X`");
    assert_eq!(fault(|rows| rows.iter_mut().for_each(|row| *row = row.replace('#', "."))).2, "unknown character `.`");
    assert_eq!(fault(|rows| rows[4] = rows[4].replace('*', " ")).2, "it has no exit (`*`)");
}

#[test]
fn lines_of_any_length_are_read_as_the_original_would_with_one_warning() {
    let wrap = |rows: &mut Vec<String>| {
        *rows = rows.concat().as_bytes().chunks(72).map(|line| String::from_utf8(line.into()).unwrap()).collect();
    };
    let warning = "a line of 72 fields, not 16: the rows may be skewed (board `Ring`)";
    assert_eq!(only_board(&typed("Ring", wrap)), (Some(sample("Ring")), vec![(2, warning.into())]));
}

#[test]
fn an_empty_line_that_becomes_the_last_row_warns_that_a_row_may_be_missing() {
    let (layout, problems) = only_board(&typed("Ring", |rows| rows[15].clear()));
    assert_eq!(layout.unwrap().rows()[15], " ".repeat(16));
    assert!(matches!(&problems[..], [(17, message)] if message.contains("a row may be missing")));
}

#[test]
fn spaces_added_to_rows_and_to_the_gap_below_do_not_skew_a_board() {
    let text = typed("Meadow", |rows| rows.push(String::new())).replace('\n', "  \n");
    assert_eq!(only_board(&text).0, Some(sample("Meadow")));
}

#[test]
fn double_spacing_and_notes_on_both_sides_are_passed_over() {
    let text = typed("Meadow", |rows| {
        rows.insert(0, "by me".into());
        rows.push("the end".into());
    });
    let (layout, problems) = only_board(&text.replace('\n', "\n\n"));
    assert_eq!(layout, Some(sample("Meadow")));
    assert_eq!(problems.iter().map(|(line, _)| *line).collect::<Vec<_>>(), [3, 37]);
}

#[test]
fn an_indent_is_removed_only_if_the_rows_share_it() {
    let plain = typed("Meadow", |_| {});
    let indented: String = plain.lines().map(|line| format!("\t {line}\n")).collect();
    assert_eq!(only_board(&indented), (Some(sample("Meadow")), vec![]));
    let open_left = typed("Ring", |rows| rows.iter_mut().for_each(|row| row.replace_range(..1, " ")));
    assert_eq!(only_board(&format!(" {open_left}")), only_board(&open_left));
}

#[test]
fn a_short_board_does_not_swallow_the_one_that_runs_on_from_it() {
    let short = typed("Meadow", |rows| *rows = vec![rows.concat()[1..].into()]);
    assert_eq!(names(&read(&format!("{}{}", short.trim_end(), typed("Ring", |_| {})))), ["Ring"]);
}

#[test]
fn names_may_be_empty_repeated_or_long() {
    let rows = sample("Ring").rows().join("\n");
    let long = "long ".repeat(500) + "$5";
    assert_eq!(names(&read(&format!("$\n{rows}\n$ A \n{rows}\n$A\n{rows}\n${long}\n{rows}"))), ["", "A", "A", &long]);
}

#[test]
fn broken_boards_do_not_count_towards_the_64() {
    let collection = read(&("$Bad\n###\n".to_owned() + &typed("Ring", |_| {})).repeat(64));
    assert_eq!((collection.boards().count(), collection.entries.len()), (64, 128));
}

#[test]
fn a_flood_of_problems_is_cut_short_and_hides_no_board() {
    for flood in ["$\n", "$x\n#\n"] {
        let collection = read(&(flood.repeat(20_000) + &typed("Ring", |rows| rows.push("note\n".repeat(20_000)))));
        assert_eq!(names(&collection), ["Ring"]);
        assert!(collection.entries.len() <= 101 && collection.problems.len() <= 121);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_give_boards_or_a_message(bytes: Vec<u8>, text in battered_text()) {
        for text in [decode(&bytes), text] {
            let collection = read(&text);
            for entry in &collection.entries {
                let error = entry.problems.first().is_some_and(|problem| problem.severity == Severity::Error);
                prop_assert_eq!(entry.board.is_none(), error);
            }
            for problem in &collection.problems {
                prop_assert_eq!(text.lines().nth(problem.line - 1), Some(&*problem.source));
                prop_assert!(problem.report("Boards").ends_with('^'));
            }
        }
    }

    #[test]
    fn a_field_too_many_or_too_few_is_never_silent(row in 0..16usize, column in 0..16usize, extra: bool) {
        let text = typed("Ring", |rows| rows[row].replace_range(column..=column, if extra { "##" } else { "" }));
        prop_assert!(!read(&text).problems.is_empty());
    }
}

#[test]
fn a_first_board_without_its_dollar_does_not_vanish_unnoticed() {
    let collection = read(&(typed("Ring", |_| {}).replace('$', "") + &typed("Meadow", |_| {})));
    assert!(matches!(&collection.problems[..], [problem] if problem.line == 2 && problem.message.contains("`$name`")));
    assert_eq!(
        read(&format!("################\n# My boards #\n################\n{}", typed("Ring", |_| {}))).problems,
        []
    );
}
