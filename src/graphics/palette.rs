//! The 32 colour registers of a lores screen.

/// Four bits each of red, green and blue. `gfx/README.md` says what each is for.
#[rustfmt::skip]
const REGISTERS: [u16; 32] = [
    0xAAA, 0x000, 0xFFF, 0x68B, // Workbench 2.0
    0xE44, 0x5D5, 0x04D, 0xE90, // the seats
    0xFA9, 0xCFA, 0x59F, 0xFE5, // their lights
    0x912, 0x283, 0x028, 0xA50, // their shadows
    0x122, 0xE44, 0x000, 0xEEC, // deep shade, and the pointer's three
    0xDCA, 0xCB8, 0x254, 0x143, // paving beside foliage, so that each is the other's complement
    0x986, 0x375, 0xCCD, 0x7EF,
    0x778, 0x445, 0xB3D, 0x632,
];

/// The number of a colour register.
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

    /// Where a sprite shows what lies behind it. It never reaches a framebuffer.
    pub(super) const CLEAR: Pen = Pen(u8::MAX);

    /// The lowest pen of those that come closest to a colour, so that a sheet survives a paint program's rounding.
    pub(super) fn nearest(colour: [u8; 3]) -> Pen {
        let distance = |pen: &Pen| -> u32 {
            let [_, own @ ..] = Palette::STANDARD.colour(*pen).to_be_bytes();
            own.into_iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        (0..REGISTERS.len() as u8).map(Pen).min_by_key(distance).unwrap_or(Pen::GREY)
    }

    /// With Workbench's two bitplanes inverted: grey and blue swap, as do black and white.
    pub(super) const fn complement(self) -> Pen {
        Pen(self.0 ^ 3)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize % REGISTERS.len()
    }
}

/// What a screen's pens look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette([u16; 32]);

impl Palette {
    /// The one in which the art is drawn.
    pub const STANDARD: Palette = Palette(REGISTERS);

    /// `register` has four bits each of red, green and blue.
    pub const fn with(mut self, pen: Pen, register: u16) -> Palette {
        self.0[pen.index()] = register;
        self
    }

    /// As 0x00RRGGBB.
    pub(super) const fn colour(&self, pen: Pen) -> u32 {
        widen(self.0[pen.index()])
    }

    pub(super) fn colours(&self) -> [u32; 32] {
        self.0.map(widen)
    }
}

/// What `DisplayBeep` turns the background into.
pub(super) const FLASH: u16 = 0xF83;

const fn widen(register: u16) -> u32 {
    let rgb = register as u32;
    ((rgb & 0xF00) << 8 | (rgb & 0x0F0) << 4 | rgb & 0x00F) * 17
}
