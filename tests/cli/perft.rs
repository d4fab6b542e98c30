//! Tests of `perft` against counts from a separate implementation of the rules.

use crate::program::barricadewb;

const QUICK: u64 = 2_000_000;

fn check_rows(wanted: impl Fn(u64) -> bool) {
    let rows = include_str!("../data/perft.tsv").lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| wanted(row[4].parse().unwrap())).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let [board, pawns, rules, depth, count] = row[..] else { panic!("a row has five columns: {row:?}") };
        barricadewb(&format!("perft --boards tests/data/Boards --board {board} --pawns {pawns} --depth {depth}"))
            .args(rules.split(',').filter(|&rule| rule != "-").flat_map(|rule| ["--rule", rule]))
            .assert()
            .success()
            .stdout(format!("{count}\n"));
    }
}

#[test]
fn the_small_counts_agree() {
    check_rows(|count| count <= QUICK);
}

#[test]
#[ignore = "needs a few seconds"]
fn the_large_counts_agree() {
    check_rows(|count| count > QUICK);
}

#[test]
fn a_board_goes_by_its_number_or_by_its_name_in_any_case() {
    for board in ["@3", "rING"] {
        barricadewb("perft --boards tests/data/Boards --depth 2 --board").arg(board).assert().stdout("1450\n");
    }
}

#[test]
fn one_number_of_pawns_fills_a_seat_for_each_player() {
    let flags = "--board Meadow --pawns 2 --player 1 --player human --player 1 --player 1";
    barricadewb(&format!("perft --boards tests/data/Boards --depth 3 {flags}")).assert().stdout("97336\n");
}
