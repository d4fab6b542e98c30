//! Tests of how each gadget responds to input.

use super::*;

/// Offsets from the list's centre to its first row, the end of its scroller's track and its down arrow.
const FIRST_ROW: (i32, i32) = (-20, -25);
const TRACK_END: (i32, i32) = (42, -3);
const DOWN_ARROW: (i32, i32) = (42, 14);

fn top_row(bench: &mut Bench) -> Vec<Said> {
    bench.click("List", FIRST_ROW.0, FIRST_ROW.1)
}

#[test]
fn a_button_acts_on_release_and_sliding_off_cancels() {
    let mut bench = Bench::default();
    let (on, off) = (bench.over("Button", 0, 0), bench.over("Button", 0, 20));
    assert_eq!(bench.send(&[on, PRESS]), []);
    assert_eq!(bench.send(&[off, RELEASE]), []);
    assert_eq!(bench.send(&[on, PRESS, off, on, RELEASE, letter('b')]), [Said::Pushed, Said::Pushed]);
}

#[test]
fn a_ghosted_gadget_answers_neither_mouse_nor_shortcut() {
    let mut bench = Bench::with(Model { ghosted: true, ..Model::default() });
    assert_eq!([bench.click("Button", 0, 0), bench.send(&[letter('b')])], [[], []]);
}

#[test]
fn a_checkbox_toggles() {
    let mut bench = Bench::default();
    assert_eq!([bench.click("Tick", 0, 0), bench.send(&[letter('t')])], [[Said::Ticked(true)], [Said::Ticked(false)]]);
}

#[test]
fn a_cycle_wraps_both_ways_by_click_shortcut_and_wheel() {
    let mut bench = Bench::default();
    let (over, shift_press) = (bench.over("Cycle", 0, 0), Event::Press(Button::Left, Qualifiers::SHIFT));
    let said = bench.send(&[over, shift_press, RELEASE, PRESS, RELEASE, letter('c'), letter('C'), Event::Wheel(-1)]);
    assert_eq!(said, [2, 0, 1, 0, 2].map(Said::Chose));
}

#[test]
fn a_slider_follows_a_drag_steps_on_a_click_and_stops_at_its_ends() {
    let mut bench = Bench::default();
    let [knob, middle, beyond] = [-42, 0, 200].map(|dx| bench.over("Level", dx, 0));
    assert_eq!(bench.send(&[letter('L'), knob, PRESS, middle, beyond, RELEASE, letter('l')]), [4, 8].map(Said::Slid));
    assert_eq!(bench.click("Level", 0, 0), [Said::Slid(7)]);
}

#[test]
fn a_list_scrolls_by_arrow_track_and_wheel() {
    let mut bench = Bench::default();
    bench.click("List", DOWN_ARROW.0, DOWN_ARROW.1);
    assert_eq!(top_row(&mut bench), [Said::Listed(1)]);
    bench.click("List", TRACK_END.0, TRACK_END.1);
    assert_eq!(top_row(&mut bench), [Said::Listed(5)]);
    bench.send(&[Event::Wheel(1); 9]);
    assert_eq!(top_row(&mut bench), [Said::Listed(15)]);
}

#[test]
fn a_held_arrow_repeats_after_a_pause() {
    let mut bench = Bench::default();
    let arrow = bench.over("List", DOWN_ARROW.0, DOWN_ARROW.1);
    bench.send(&[arrow, PRESS]);
    for _ in 0..30 {
        bench.screen.tick(|| bench.model.windows());
    }
    bench.send(&[RELEASE]);
    assert_eq!(top_row(&mut bench), [Said::Listed(4)]);
}

#[test]
fn the_arrow_keys_move_in_a_list_and_keep_the_choice_in_view() {
    let mut bench = Bench::default();
    assert_eq!(
        bench.send(&[key(Key::Down), key(Key::Up), key(Key::End), key(Key::Down)]),
        [0, 0, 19, 19].map(Said::Listed)
    );
    assert_eq!(top_row(&mut bench), [Said::Listed(15)]);
}

#[test]
fn a_string_gadget_edits_clears_and_undoes() {
    let mut bench = Bench::with(Model { text: "ac".into(), ..Model::default() });
    bench.send(&[
        letter('n'),
        key(Key::Left),
        letter('b'),
        key(Key::End),
        letter('ß'),
        key(Key::Home),
        key(Key::Delete),
    ]);
    assert_eq!(bench.model.text, "bcß");
    assert_eq!(bench.send(&[amiga('x'), amiga('q')]), ["", "ac"].map(|text| Said::Typed(text.into())));
    assert_eq!(bench.send(&[key(Key::Return), letter('b')]), [Said::Pushed]);
}

#[test]
fn a_click_places_a_string_gadgets_cursor() {
    let mut bench = Bench::with(Model { text: "abc".into(), ..Model::default() });
    bench.click("Name", -34, 0);
    assert_eq!(bench.send(&[key(Key::Backspace)]), [Said::Typed("bc".into())]);
}
