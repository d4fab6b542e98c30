//! Tests of how windows, menus and requesters respond to input.

use super::*;
use crate::graphics::Pen;

#[test]
fn a_window_jumps_on_release_and_cannot_leave_the_screen() {
    let mut bench = Bench::default();
    let before = bench.over("close", 0, 0);
    let title = bench.over("close", 40, 0);
    bench.send(&[title, PRESS, to(-50, -50)]);
    assert_eq!(bench.over("close", 0, 0), before);
    bench.send(&[RELEASE]);
    assert_eq!(bench.over("close", 0, 0), to(7, 5));
    assert_eq!(bench.click("close", 0, 0), [Said::Closed]);
}

#[test]
fn the_right_button_cancels_a_drag() {
    let mut bench = Bench::default();
    let (before, title) = (bench.over("close", 0, 0), bench.over("close", 40, 0));
    bench.send(&[title, PRESS, to(0, 0), MENU_PRESS, MENU_RELEASE, RELEASE]);
    assert_eq!(bench.over("close", 0, 0), before);
}

#[test]
fn depth_sends_a_front_window_back_and_any_other_to_the_front() {
    let mut bench = Bench::with(Model { second_window: true, ..Model::default() });
    assert_eq!(bench.click("Name", 0, 0), []);
    bench.click("depth", 0, 0);
    bench.click("Name", 0, 0);
    assert_eq!(bench.send(&[letter('x')]), [Said::Typed("x".into())]);
    bench.click("depth", 0, 0);
    bench.click("Name", 0, 0);
    assert_eq!(bench.send(&[letter('x')]), []);
}

#[test]
fn releasing_over_an_item_picks_it_and_left_clicks_pick_several() {
    let mut bench = Bench::default();
    let [title, first, ghost, last] = [4, 16, 25, 40].map(|y| to(20, y));
    assert_eq!(bench.send(&[to(150, 150), MENU_PRESS, title, ghost, MENU_RELEASE]), []);
    let said = bench.send(&[title, MENU_PRESS, first, PRESS, RELEASE, last, MENU_RELEASE]);
    assert_eq!(said, ["First", "Last"].map(Said::Picked));
}

#[test]
fn menus_also_open_by_a_left_click_or_a_key_and_have_shortcuts() {
    let mut bench = Bench::default();
    assert_eq!(bench.send(&[to(20, 4), PRESS, RELEASE, to(20, 16), PRESS, RELEASE]), [Said::Picked("First")]);
    assert_eq!(bench.send(&[Key::Menu, Key::Down, Key::Down, Key::Return].map(key)), [Said::Picked("Last")]);
    assert_eq!(bench.send(&[amiga('g'), amiga('O')]), [Said::Picked("Only")]);
}

#[test]
fn a_trapping_window_hears_the_right_button_and_ctrl_click() {
    let mut bench = Bench::with(Model { flags: WindowFlags::RMB_TRAP, ..Model::default() });
    let (inside, ctrl_press) = (bench.over("Box", 0, 0), Event::Press(Button::Left, Qualifiers::AMIGA));
    let said = bench.send(&[inside, MENU_PRESS, MENU_RELEASE, ctrl_press, RELEASE, PRESS, RELEASE]);
    assert_eq!(said, [Button::Right, Button::Right, Button::Left].map(Said::Heard));
}

#[test]
fn a_requester_blocks_its_parent_which_beeps() {
    let mut bench = Bench::with(Model { asking: true, ..Model::default() });
    let backdrop = |bench: &mut Bench| crate::graphics::Raster::of(&bench.frame()).pixels().last().copied();
    let grey = backdrop(&mut bench);
    assert_eq!([bench.click("Level", 0, 0), bench.send(&[letter('b'), amiga('f')])], [[], []]);
    assert_ne!(backdrop(&mut bench), grey);
    let said = bench.send(&[key(Key::Return), amiga('v'), key(Key::Escape), amiga('b'), letter('n')]);
    assert_eq!(said, [true, true, false, false, false].map(|answer| Said::Answered(Some(answer))));
}

#[test]
fn an_easy_request_has_intuitions_size() {
    let frame = Bench::with(Model { asking: true, ..Model::default() }).frame();
    let (width, height) = (8 * "of a question?".len() as i32 + 66, 47 + 9 * 2);
    let pens = [(width - 4, 30), (width - 1, 30), (width, 30), (20, height - 1), (20, height)];
    assert_eq!(
        pens.map(|(x, y)| frame.pen_at(Point::new(x, y))),
        [Pen::WHITE, Pen::BLACK, Pen::GREY, Pen::BLACK, Pen::GREY]
    );
}
