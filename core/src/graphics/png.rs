//! Reads the PNG files that are built into the program, and writes screenshots.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Encoder, Filter, Transformations};

/// The pixels of a PNG file, row by row, as red, green, blue and alpha.
pub struct RgbaPicture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl RgbaPicture {
    /// Decodes a file from `gfx/`. It panics on any error, since those files are part of the program.
    pub fn built_in(png: &[u8]) -> RgbaPicture {
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info().expect("a picture in gfx/ is a PNG file");
        assert_eq!(reader.output_color_type().0, ColorType::Rgba, "a picture in gfx/ is in colour");
        let (width, height) = reader.info().size();
        let mut pixels = vec![[0; 4]; width as usize * height as usize];
        reader.next_frame(pixels.as_flattened_mut()).expect("a picture in gfx/ is complete");
        RgbaPicture { width, height, pixels }
    }
}

/// Encodes `rgb`, which has three bytes for each pixel, as a PNG file.
pub(super) fn encode(width: u32, height: u32, rgb: &[u8]) -> Vec<u8> {
    let mut png = Vec::new();
    let mut encoder = Encoder::new(&mut png, width, height);
    encoder.set_color(ColorType::Rgb);
    encoder.set_depth(BitDepth::Eight);
    // PNG filters suit photographs. Flat colours compress better without them.
    encoder.set_filter(Filter::NoFilter);
    (encoder.write_header().and_then(|mut writer| writer.write_image_data(rgb)))
        .expect("the size matches the pixels, and writing to memory cannot fail");
    png
}
