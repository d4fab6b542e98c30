//! Tests of the parsers for icon, palette and pointer files.

use super::super::info::Info;
use super::super::system::{self, DiskPrefs};
use super::*;
use crate::files::volume;
use crate::files::volume::testing::damage;
use crate::game::Random;
use crate::graphics::{Colour, Pen};

fn on_disk(name: &str) -> Vec<u8> {
    volume::read(&sample("disks/ofs-dd.adz").join(name), 1 << 20).unwrap()
}

fn iff(chunks: &[(&str, &[u8])]) -> Vec<u8> {
    let chunk = |(name, data): &(&str, &[u8])| {
        [name.as_bytes(), &(data.len() as u32).to_be_bytes(), data, &vec![0; data.len() % 2]].concat()
    };
    [b"FORM\0\0\0\0TYPE".to_vec(), chunks.iter().flat_map(chunk).collect()].concat()
}

const COLOURS: [u8; 12] = [0x10, 0x20, 0x30, 0xFF, 0, 0, 0, 0xF0, 0, 0, 0, 0xEE];

fn palettes() -> [Vec<u8>; 2] {
    let entries = COLOURS.chunks(3).zip(0..).flat_map(|(c, pen)| [0, pen, c[0], 0, c[1], 0, c[2], 0]);
    let table: Vec<u8> = [0; 144].into_iter().chain(entries).chain([0xFF; 8]).collect();
    [iff(&[("ANNO", b"odd"), ("CMAP", &COLOURS)]), iff(&[("PALT", &table)])]
}

/// Returns one pointer in three file formats. Its two rows begin with pens 1 2 3 and 0 0 1.
fn pointers() -> [Vec<u8>; 3] {
    let picture = |compression, body| {
        let header = [0, 16, 0, 2, 0, 0, 0, 0, 2, 0, compression, 0];
        iff(&[("BMHD", &header), ("CMAP", &COLOURS), ("GRAB", &[0, 2, 0, 1]), ("BODY", body)])
    };
    let header = [&[0; 20][..], &[0, 16, 0, 2, 0, 2, 0, 0, 0xFF, 0xFE, 0xFF, 0xFF]].concat();
    [
        picture(0, &[0xA0, 0, 0x60, 0, 0x20, 0, 0, 0]),
        picture(1, &[3, 0xA0, 0, 0x60, 0, 0x80, 0, 0x20, 0xFE, 0]),
        iff(&[("PNTR", &[&header[..], &COLOURS[3..], &[0xA0, 0, 0x20, 0, 0x60, 0, 0, 0]].concat())]),
    ]
}

#[test]
fn both_kinds_of_palette_give_the_same_pens() {
    for file in palettes() {
        assert_eq!(system::pens(&file).unwrap().0[..4], [0x123, 0xF00, 0x0F0, 0x00E].map(Colour::new));
    }
}

#[test]
fn all_three_kinds_of_pointer_give_the_same_picture() {
    for file in pointers() {
        let pointer = system::pointer(&file).unwrap();
        assert_eq!((pointer.hot_spot, pointer.colours), ((2, 1), [0xF00, 0x0F0, 0x00E].map(Colour::new)));
        assert_eq!(pointer.rows, ["123.............", "..1............."]);
    }
}

#[test]
fn the_light_and_shade_of_one_point_three_change_places() {
    let pens = DiskPrefs::of_configuration(&on_disk("Devs/system-configuration")).unwrap().pens.unwrap();
    assert_eq!(pens.0[..4], [0x05A, 0x002, 0xFFF, 0xF80].map(Colour::new));
}

#[test]
fn a_selected_icon_is_complemented_backfilled_or_another_picture() {
    // The corner pixel is background, and the middle pixel is background enclosed by a black frame.
    let selected = |highlight: u8| {
        let mut file = on_disk("Games.info");
        file[17] = 4 | highlight;
        let face = Info::read(&file).unwrap().face.unwrap();
        [Point::new(0, 0), Point::new(16, 8)].map(|point| face.images[1].pen_at(point).unwrap())
    };
    assert_eq!([0, 1, 2].map(selected), [[Pen::BLUE; 2], [Pen::GREY, Pen::BLUE], [Pen::GREY, Pen::WHITE]]);
}

#[test]
fn damaged_icons_and_preferences_do_no_harm() {
    let files =
        [on_disk("Games.info"), on_disk("Devs/system-configuration")].into_iter().chain(palettes()).chain(pointers());
    let mut readable = 0;
    for (mut file, seed) in files.flat_map(|file| std::iter::repeat_n(file, 500).zip(0..)) {
        damage(&mut file, &mut Random::new(seed));
        let pointers = [system::pointer(&file), DiskPrefs::of_configuration(&file).and_then(|taste| taste.pointer)];
        readable += pointers.iter().flatten().filter(|pointer| !pointer.pixels().is_empty()).count();
        readable += usize::from(Info::read(&file).is_some()) + usize::from(system::pens(&file).is_some());
    }
    assert!(readable > 1000);
}
