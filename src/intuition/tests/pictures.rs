//! Snapshot tests that compare each gadget, in all its states, with the pictures in `tests/data/pictures`.
//!
//! After a change of appearance, run the tests with `UPDATE_PICTURES=1`, and check the new pictures before committing.

use std::path::Path;

use image::{RgbImage, imageops};

use super::*;

/// Places `area` of each frame side by side, and compares the result with the stored picture.
fn assert_picture(name: &str, area: Rect, frames: &[Framebuffer]) {
    let [x, y, w, h] = [area.x, area.y, area.w, area.h].map(|figure| figure as u32);
    let mut sheet = RgbImage::new(w * frames.len() as u32, h);
    for (nth, frame) in (0..).zip(frames) {
        let whole = image::load_from_memory(&crate::graphics::Raster::of(frame).to_png()).unwrap().to_rgb8();
        imageops::replace(&mut sheet, &imageops::crop_imm(&whole, x, y, w, h).to_image(), nth * i64::from(w), 0);
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/pictures/{name}.png"));
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        sheet.save(&path).unwrap();
    }
    assert!(image::open(&path).unwrap().to_rgb8() == sheet, "{name} no longer looks like {}", path.display());
}

/// Checks a gadget's picture in four states: idle, pressed at (`dx`, `dy`) from its centre, after `events`, disabled.
fn assert_states(gadget: &str, height: i32, (dx, dy): (i32, i32), events: &[Event]) {
    let mut bench = Bench::default();
    let (Event::Move(middle), grip) = (bench.over(gadget, 0, 0), bench.over(gadget, dx, dy)) else { unreachable!() };
    let frames = [&[][..], &[grip, PRESS], &[&[RELEASE], events].concat()].map(|events| {
        bench.send(events);
        bench.frame()
    });
    bench.model.ghosted = true;
    let area = Rect::new(78, middle.y - height / 2 - 2, 164, height + 4);
    assert_picture(&gadget.to_lowercase(), area, &[&frames[..], &[bench.frame()]].concat());
}

#[test]
fn button() {
    assert_states("Button", 14, (0, 0), &[]);
}

#[test]
fn checkbox() {
    assert_states("Tick", 11, (0, 0), &[letter('t')]);
}

#[test]
fn cycle() {
    assert_states("Cycle", 14, (0, 0), &[letter('c')]);
}

#[test]
fn slider() {
    assert_states("Level", 14, (0, 0), &[letter('l'); 8]);
}

#[test]
fn string() {
    assert_states("Name", 14, (0, 0), &"A name that scrolls".chars().map(letter).collect::<Vec<_>>());
}

#[test]
fn listview_and_scroller() {
    let arrow = Bench::default().over("List", 42, 5);
    assert_states("List", 61, (-20, -15), &[key(Key::End), arrow, PRESS]);
}

#[test]
fn text_box() {
    assert_picture("text-box", Rect::new(130, 138, 112, 18), &[Bench::default().frame()]);
}

#[test]
fn window_active_pressed_dragged_and_inactive() {
    let mut bench = Bench::default();
    let [close, depth, title] = [("close", 0), ("depth", 0), ("close", 40)].map(|(name, dx)| bench.over(name, dx, 0));
    let steps = [&[][..], &[close, PRESS], &[depth, RELEASE, PRESS], &[title, RELEASE, PRESS, to(122, 50)]];
    let mut frames = Vec::from(steps.map(|events| {
        bench.send(events);
        bench.frame()
    }));
    frames.push(Bench::with(Model { second_window: true, ..Model::default() }).frame());
    assert_picture("window", Rect::new(70, 36, 182, 18), &frames);
}

#[test]
fn screen_bar_and_menus() {
    let mut bench = Bench::default();
    let frames = [&[][..], &[to(20, 4), MENU_PRESS, to(20, 16)]].map(|events| {
        bench.send(events);
        bench.frame()
    });
    assert_picture("menus", Rect::new(0, 0, 320, 52), &frames);
}

#[test]
fn easy_request() {
    let mut bench = Bench::with(Model { asking: true, ..Model::default() });
    let (at_rest, yes) = (bench.frame(), bench.over("Yes", 0, 0));
    bench.send(&[yes, PRESS]);
    assert_picture("easy-request", Rect::new(0, 0, 180, 66), &[at_rest, bench.frame()]);
}
