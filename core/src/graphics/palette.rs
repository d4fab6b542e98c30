//! Pens, colours and palettes, modelled on the 32 colour registers of a lores screen.

use serde::{Deserialize, Serialize};

/// The standard colours, with four bits each of red, green and blue. `gfx/README.md` lists their uses.
#[rustfmt::skip]
const REGISTERS: [u16; 32] = [
    0xAAA, 0x000, 0xFFF, 0x68B, // Workbench 2.0
    0xE44, 0x5D5, 0x04D, 0xE90, // the seats' colours
    0xFA9, 0xCFA, 0x59F, 0xFE5, // the seats' highlights
    0x912, 0x283, 0x028, 0xA50, // the seats' shadows
    0x122, 0xE44, 0x000, 0xEEC, // deep shade, and the pointer's three colours
    0xDCA, 0xCB8, 0x254, 0x143, // paving and foliage, placed so that each is the other's complement
    0x986, 0x375, 0xCCD, 0x7EF,
    0x778, 0x445, 0xB3D, 0x632,
];

/// A palette index: the number of a colour register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen(u8);

impl Pen {
    pub const GREY: Pen = Pen(0);
    pub const BLACK: Pen = Pen(1);
    pub const WHITE: Pen = Pen(2);
    pub const BLUE: Pen = Pen(3);
    pub const RED: Pen = Pen(4);
    pub const GREEN: Pen = Pen(5);
    pub const NAVY: Pen = Pen(6);
    pub const ORANGE: Pen = Pen(7);
    pub const YELLOW: Pen = Pen(11);

    /// Marks a transparent pixel in a sprite or an image. It is never written to a framebuffer.
    pub(super) const CLEAR: Pen = Pen(u8::MAX);

    /// Returns the pen with this number, modulo the number of registers.
    pub const fn numbered(number: usize) -> Pen {
        Pen((number % REGISTERS.len()) as u8)
    }

    /// Returns the pen closest to `colour`, so that a sheet survives a paint program's rounding. The lowest wins a tie.
    pub(super) fn nearest(colour: [u8; 3], palette: &Palette) -> Pen {
        let distance = |pen: &Pen| -> u32 {
            let [_, own @ ..] = palette.colour(*pen).to_be_bytes();
            own.into_iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        (0..REGISTERS.len() as u8).map(Pen).min_by_key(distance).unwrap_or(Pen::GREY)
    }

    /// Returns the pen with Workbench's two bitplanes inverted: grey and blue swap, as do black and white.
    pub const fn complement(self) -> Pen {
        Pen(self.0 ^ 3)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % REGISTERS.len()
    }
}

/// A colour with four bits each of red, green and blue. It is serialised as three hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Colour(u16);

impl Colour {
    pub const fn new(register: u16) -> Colour {
        Colour(register & 0xFFF)
    }

    /// Creates a colour from its red, green and blue levels, each from 0 to 15.
    pub fn of(levels: [u8; 3]) -> Colour {
        Colour(levels.into_iter().fold(0, |register, level| register << 4 | u16::from(level & 15)))
    }

    pub fn levels(self) -> [u8; 3] {
        [8, 4, 0].map(|shift| (self.0 >> shift & 15) as u8)
    }

    /// Returns the brightness on a black and white monitor, from 0 to 255.
    pub fn brightness(self) -> u32 {
        let [red, green, blue] = self.levels().map(u32::from);
        17 * (299 * red + 587 * green + 114 * blue) / 1000
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> String {
        format!("{:03X}", colour.0)
    }
}

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Colour, Self::Error> {
        match u16::from_str_radix(&digits, 16) {
            Ok(register) if digits.len() == 3 => Ok(Colour(register)),
            _ => Err("a colour is three hexadecimal digits"),
        }
    }
}

/// The colours of a screen's 32 pens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette([u16; 32]);

impl Palette {
    /// The palette in which the art is drawn, unless a sheet specifies another.
    pub const STANDARD: Palette = Palette(REGISTERS);

    pub const fn with(mut self, pen: Pen, colour: Colour) -> Palette {
        self.0[pen.index()] = colour.0;
        self
    }

    /// Returns the pen's colour as 0x00RRGGBB.
    pub(super) const fn colour(&self, pen: Pen) -> u32 {
        widen(self.0[pen.index()])
    }

    pub(super) fn colours(&self) -> [u32; 32] {
        self.0.map(widen)
    }
}

/// The background colour during a `DisplayBeep` flash.
pub(super) const FLASH: Colour = Colour(0xF83);

const fn widen(register: u16) -> u32 {
    let rgb = register as u32;
    ((rgb & 0xF00) << 8 | (rgb & 0x0F0) << 4 | rgb & 0x00F) * 17
}
