//! Targets for the Amiga files that the Workbench shows.

use std::path::Path;

use barricadewb::internals::parsers::{DiskPrefs, Document, Info, pens, pointer};

/// Reads the input as an icon, a palette, a pointer, and the preferences of Workbench 1.3.
pub fn icon_and_prefs(input: &[u8]) -> bool {
    let _ = DiskPrefs::of_configuration(input);
    Info::read(input).is_some() | pens(input).is_some() | pointer(input).is_some()
}

pub fn icon_and_prefs_examples() -> Vec<Vec<u8>> {
    let sized = |name: &str, body: &[u8]| [name.as_bytes(), &(body.len() as u32).to_be_bytes(), body].concat();
    let form = |chunks: &[Vec<u8>]| sized("FORM", &[b"ILBM", &chunks.concat()[..]].concat());
    let picture = [
        sized("BMHD", &[0, 16, 0, 2, 0, 0, 0, 0, 2, 0, 1, 0]),
        sized("CMAP", &[0x80; 12]),
        sized("GRAB", &[0; 4]),
        sized("BODY", &[1, 0xA0, 0, 1, 0x60, 0, 0xFF, 0, 0xFF, 0]),
    ];
    let icon = [&[0xE3, 0x10, 0, 1][..], &[0, 1].repeat(100)].concat();
    vec![form(&picture), form(&[sized("PALT", &[0; 200])]), form(&[sized("PNTR", &[1; 60])]), icon]
}

/// Reads a text or an AmigaGuide.
pub fn guide(input: &[u8]) -> bool {
    let Some(document) = Document::of(Path::new("Tea.guide"), input) else { return false };
    assert!(!document.pages.is_empty());
    document.is_guide
}

pub fn guide_examples() -> Vec<Vec<u8>> {
    super::texts(&[
        "@database Tea\n@smartwrap\n@macro loud \"@{b}$1@{ub}\"\n@index Cups\n@node Main \"Tea\"\n@toc Cups\n\
         @{jcenter}@{loud Milk?}@{fg shine}@{lindent 4}\t@{\"Cups\" link Cups 2}\n@endnode\n\
         @node Cups\n@next Main\n@{i}Two@{ui} \\@{\"Leave\" quit}@{line}@{par}\n@endnode\n",
        "\u{1b}[1mA plain\u{1b}[0m\ttext\r\n",
    ])
}
