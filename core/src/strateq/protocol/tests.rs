//! Tests of Strateq's requests and replies in the player protocol.

use super::*;
use crate::game::Rules;
use crate::strateq::rules::testing::{action, odd_tables, position_in, wander_by};
use crate::strateq::ruleset::{Army, built_in};

fn classic() -> &'static Strateq {
    Army::Classic.rules()
}

fn position(words: &str) -> Position {
    position_in(classic(), words)
}

fn request(position: &Position) -> Value {
    classic().write_request(position, ()).into()
}

#[test]
fn ob_is_indexed_by_x_then_y_and_has_the_bits_of_the_notes() {
    let ob = &request(&position("Sa2 Bb1 Fd1 sl1 bf6 ka11 1a5 2b5 3c5 4d5"))["OB"];
    let at = |squares: &[(usize, usize)]| squares.iter().map(|&(x, y)| ob[x][y].as_u64().unwrap()).collect::<Vec<_>>();
    assert_eq!(at(&[(0, 1), (1, 0), (2, 0), (3, 0), (4, 0), (3, 1), (4, 1)]), [0, 1, 2, 3, 3, 3, 3]);
    assert_eq!(at(&[(11, 0), (5, 5), (6, 5), (0, 10), (1, 11)]), [4, 5, 6, 7, 7]);
    assert_eq!(at(&[(0, 0), (0, 4), (1, 4), (2, 4), (3, 4)]), [8, 9, 10, 11, 12]);
}

#[test]
fn sh_xy_and_alf_are_indexed_by_piece_then_player() {
    let wounded = classic().after(&position("Sd3 Fj1 ve4"), Some(action("d3 fights e4")));
    let request = request(&wounded);
    let first_three = |name: &str| Value::from(&request[name].as_array().unwrap()[..3]);
    assert_eq!(first_three("SH"), json!([[1, 13], [15, 0], [0, 0]]));
    assert_eq!(first_three("XY"), json!([[3 + 16 * 2, 4 + 16 * 3], [9, 0], [0, 0]]));
    assert_eq!(first_three("ALF"), json!([[2, 10], [12, 0], [0, 0]]));
    assert_eq!(request["SH"].as_array().unwrap().len(), 64);
    assert_eq!([&request["TURN"], &request["OWN"], &request["NME"]], [1, 4, 0]);
}

#[test]
fn the_types_are_numbered_as_in_the_notes() {
    let request = request(&Position::empty());
    assert_eq!(request["PRI"], json!([2, 6, 6, 8, 5, 9, 0, 0, 9, 19, 14, 20, 24, 0, 0]));
    assert_eq!(request["BOU"], json!([1, 2, 2, 3, 2, 4, 8, 8, 3, 7, 5, 8, 9, 8, 10]));
    assert_eq!(request["ARM"], json!([2, 4, 3, 3, 4, 5, 10, 9, 2, 5, 6, 8, 12, 10, 12]));
    assert_eq!(request["STR"], json!([2, 3, 3, 3, 3, 4, 4, 3, 4, 4, 4, 4, 6, 0, 0]));
}

#[test]
fn a_request_reads_back_and_each_of_its_moves_is_a_reply() {
    for rules in odd_tables() {
        for (position, _) in wander_by(&rules, 1, 300).into_iter().step_by(20) {
            let request = Value::from(rules.write_request(&position, ()));
            let (read_rules, read, ()) = Strateq::read_request(&request).unwrap();
            assert_eq!((&read_rules.types, read_rules.variant, &read), (&rules.types, rules.variant, &position));
            let replies =
                request["moves"].as_array().unwrap().iter().map(|reply| rules.read_reply(&read, reply).unwrap());
            assert_eq!(replies.collect::<Vec<_>>(), rules.actions(&position));
        }
    }
}

#[test]
fn the_variables_of_the_notes_are_enough_for_the_original_and_available_bits_are_ignored() {
    let start = built_in().start(1);
    let mut request = Value::from(built_in().write_request(&start, ()));
    request.as_object_mut().unwrap().retain(|name, _| *name == name.to_uppercase());
    request["OB"][0][9] = json!(16);
    assert_eq!(Strateq::read_request(&request).unwrap(), (Strateq::clone(built_in()), start, ()));
}

#[test]
fn a_request_with_patterns_alone_is_a_table_without_the_originals_words() {
    let request = serde_json::from_str(include_str!("../../../../tests/data/requests/strateq.json")).unwrap();
    let (rules, ..) = Strateq::read_request(&request).unwrap();
    assert_eq!((&rules.types, rules.variant), (&classic().types, classic().variant));
}

#[test]
fn a_fight_says_where_it_lands_and_a_reply_without_that_takes_the_first() {
    let position = position_in(built_in(), "De5 se4 vg5");
    let moves = built_in().write_request(&position, ()).remove("moves").unwrap();
    let mut fights: Vec<Value> = moves.as_array().unwrap()[..3].into();
    assert!(fights.iter().map(|fight| &fight["lands"]).eq(&[json!([3, 3]), json!([4, 3]), json!([4, 4])]));
    fights[1].as_object_mut().unwrap().remove("lands");
    assert_eq!(built_in().read_reply(&position, &fights[1]), Ok(action("e5 takes e4 on d4")));
}

#[test]
fn a_bad_request_is_refused_by_the_name_of_its_key() {
    for (pointer, value) in [
        ("/TURN", json!(2)),
        ("/SH/0/0", json!(16)),
        ("/SH", json!([])),
        ("/XY/0/0", json!(11)),
        ("/XY/2/0", json!(4)),
        ("/ALF/0/1", json!(0)),
        ("/OB/0/0", json!(4)),
        ("/OB/1/0", json!(9)),
        ("/ARM/3", json!(0)),
        ("/MONEY/0", json!(65535)),
        ("/EMPDEAD/0", json!(255)),
        ("/quiet", json!(255)),
        ("/squares/0", json!(3)),
        ("/patterns/0", json!("leap 9x9")),
        ("/attacks/0", json!("walk")),
        ("/makes/0", json!([3])),
        ("/bonuses/0", json!(100)),
        ("/values", json!([1])),
        ("/ships", json!("sail")),
    ] {
        let mut request = request(&classic().start(1));
        *request.pointer_mut(pointer).unwrap() = value;
        let why = Strateq::read_request(&request).unwrap_err();
        assert!(why.starts_with(&format!("`{}`", pointer.split('/').nth(1).unwrap())), "{pointer}: {why}");
    }
}
