//! Reading the colours and the pointer from an Amiga system disk, in the formats of Workbench 1.3, 2.0 and 3.x.

use super::planes::{Planes, long, signed, word};
use crate::engine::Pens;
use crate::files::volume::Place;
use crate::graphics::{Colour, Image, OwnPointer, Pen, Point};

const SIZE_LIMIT: u64 = 256 << 10;
const CONFIGURATION_LENGTH: usize = 232;

/// The palette and the mouse pointer found on a system disk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DiskPrefs {
    pub pens: Option<Pens>,
    pub pointer: Option<OwnPointer>,
}

impl DiskPrefs {
    /// Reads a disk's palette and pointer. The newest format takes priority, since later disks also have the oldest.
    pub fn of(disk: &Place) -> DiskPrefs {
        let file = |path: &str| {
            path.split('/').try_fold(disk.clone(), |drawer, name| drawer.child(name))?.read(SIZE_LIMIT).ok()
        };
        let prefs = |name: &str| file(&format!("Prefs/Env-Archive/Sys/{name}"));
        let old =
            file("Devs/system-configuration").and_then(|bytes| DiskPrefs::of_configuration(&bytes)).unwrap_or_default();
        DiskPrefs {
            pens: ["palette.prefs", "palette.ilbm"].into_iter().find_map(|name| pens(&prefs(name)?)).or(old.pens),
            pointer: ["pointer.prefs", "pointer.ilbm"]
                .into_iter()
                .find_map(|name| pointer(&prefs(name)?))
                .or(old.pointer),
        }
    }

    pub fn of_configuration(bytes: &[u8]) -> Option<DiskPrefs> {
        let bytes = bytes.get(..CONFIGURATION_LENGTH)?;
        let colour = |offset: usize| word(bytes, offset).map(Colour::new);
        let mut pens = with_colours((110..118).step_by(2).filter_map(colour).enumerate())?;
        // Workbench 1.3 has its light colour in pen 1 and its dark one in pen 2, which would invert every bevel.
        let [ground, first, second, ..] = pens.0.map(Colour::brightness);
        if first > second && ground > second {
            pens.0.swap(1, 2);
        }
        let planes = Planes { width: 16, height: 16, depth: 2, is_interleaved: true };
        let hot_spot = (-i32::from(bytes[100] as i8) - 1, -i32::from(bytes[101] as i8));
        let pointer = own_pointer(
            &planes.image(&bytes[32..], numbered)?,
            [colour(102)?, colour(104)?, colour(106)?],
            hot_spot,
            1,
        );
        Some(DiskPrefs { pens: Some(pens), pointer: Some(pointer) })
    }
}

/// Returns the data of the first chunk called `name` in an IFF file. A truncated chunk yields the bytes that remain.
fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    chunks(file).find(|(known, _)| known == name).map(|(_, data)| data)
}

fn chunks(file: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut rest = file.strip_prefix(b"FORM").and_then(|form| form.get(8..)).unwrap_or_default();
    std::iter::from_fn(move || {
        let header = rest.split_off(..8)?;
        let data = rest.split_off(..(long(header, 4)? as usize).min(rest.len()))?;
        rest = rest.get(data.len() % 2..).unwrap_or_default();
        Some((&header[..4], data))
    })
}

fn colours(bytes: &[u8]) -> impl Iterator<Item = Colour> {
    bytes.as_chunks::<3>().0.iter().map(|levels| Colour::of(levels.map(|level| level >> 4)))
}

fn with_colours(colours: impl Iterator<Item = (usize, Colour)>) -> Option<Pens> {
    let (mut pens, mut count) = (Pens::default(), 0);
    for (pen, colour) in colours.filter(|&(pen, _)| pen < 8) {
        (pens.0[pen], count) = (colour, count + 1);
    }
    (count >= 2).then_some(pens)
}

pub fn pens(file: &[u8]) -> Option<Pens> {
    let Some(palette) = chunk(file, b"PALT") else { return with_colours(colours(chunk(file, b"CMAP")?).enumerate()) };
    let entries = palette.get(144..)?.as_chunks::<8>().0.iter().take_while(|entry| entry[0] != 0xFF);
    with_colours(entries.map(|entry| {
        (usize::from(u16::from_be_bytes([entry[0], entry[1]])), Colour::of([2, 4, 6].map(|at| entry[at] >> 4)))
    }))
}

fn numbered(number: usize) -> Option<Pen> {
    Some(Pen::numbered(number % 4))
}

/// Converts an image to a pointer, taking every `step`th column. `step` is 2 for a hires image.
fn own_pointer(image: &Image, colours: [Colour; 3], (x, y): (i32, i32), step: usize) -> OwnPointer {
    let digit = |x, y| image.pen_at(Point::new(x, y)).map_or('.', |pen| char::from(b".123"[pen.index()]));
    let row = |y| (0..image.bounds().w).step_by(step).take(OwnPointer::LARGEST).map(|x| digit(x, y)).collect();
    OwnPointer {
        colours,
        hot_spot: (x / step as i32, y),
        rows: (0..image.bounds().h).take(OwnPointer::LARGEST).map(row).collect(),
    }
}

fn three(colours: impl Iterator<Item = Colour>) -> Option<[Colour; 3]> {
    colours.take(3).collect::<Vec<_>>().try_into().ok()
}

pub fn pointer(file: &[u8]) -> Option<OwnPointer> {
    const HIRES: u16 = 4;
    let Some((_, data)) = chunks(file).find(|&(name, data)| name == b"PNTR" && word(data, 16) == Some(0)) else {
        return pointer_of_picture(file);
    };
    let [width, height, depth] = [word(data, 20)?, word(data, 22)?, word(data, 24)?].map(usize::from);
    let planes = Some(Planes { width, height, depth, is_interleaved: false }).filter(|planes| planes.is_sensible())?;
    let image = planes.image(data.get(32 + 3 * ((1 << depth) - 1)..)?, numbered)?;
    let hot_spot = (signed(data, 28)?.abs(), signed(data, 30)?.abs());
    Some(own_pointer(&image, three(colours(&data[32..]))?, hot_spot, if word(data, 18)? == HIRES { 2 } else { 1 }))
}

fn pointer_of_picture(file: &[u8]) -> Option<OwnPointer> {
    let (header, body) = (chunk(file, b"BMHD")?.first_chunk::<12>()?, chunk(file, b"BODY")?);
    let [depth, masking, compression] = [header[8], header[9], header[10]].map(usize::from);
    let [width, height] = [word(header, 0)?, word(header, 2)?].map(usize::from);
    let planes = Planes { width, height, depth: depth + usize::from(masking == 1), is_interleaved: true };
    if !planes.is_sensible() || depth < 2 {
        return None;
    }
    let bits = if compression == 0 { body.into() } else { unpack(body, planes.length())? };
    let grab = chunk(file, b"GRAB").and_then(|grab| Some((signed(grab, 0)?, signed(grab, 2)?)));
    Some(own_pointer(
        &planes.image(&bits, numbered)?,
        three(colours(chunk(file, b"CMAP")?).skip(1))?,
        grab.unwrap_or_default(),
        1,
    ))
}

/// Decodes ILBM's run-length compression (ByteRun1) until there are at least `length` bytes.
fn unpack(mut packed: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        match *packed.split_off_first()? as i8 {
            i8::MIN => {}
            count @ 0.. => bytes.extend(packed.split_off(..count as usize + 1)?),
            count => bytes.extend(std::iter::repeat_n(*packed.split_off_first()?, count.unsigned_abs() as usize + 1)),
        }
    }
    Some(bytes)
}
