//! Chooses a GIF's 255 colours, and finds the nearest of them to any other.

use color_quant::NeuQuant;

pub(super) type Rgb = [u8; 3];

/// The palette's last index is no colour: it lets the frame before show through.
pub(super) const TRANSPARENT: u8 = 255;
/// Colours that agree in this many top bits of each channel share a bucket, and count as one.
const BUCKET_BITS: u32 = 6;
const BUCKETS: usize = 1 << (3 * BUCKET_BITS);
/// No bucket counts more often than this, or the background would take most of the palette.
const MAX_SAMPLES_A_BUCKET: u8 = 100;
/// NeuQuant learns from every sample, which is its slowest and best setting.
const SAMPLING_FACTOR: i32 = 1;

fn bucket(colour: Rgb) -> usize {
    let [r, g, b] = colour.map(|channel| usize::from(channel >> (u8::BITS - BUCKET_BITS)));
    (r << (2 * BUCKET_BITS)) | (g << BUCKET_BITS) | b
}

fn opaque([r, g, b]: Rgb) -> [u8; 4] {
    [r, g, b, u8::MAX]
}

/// Collects the colours that a palette is made from.
pub(super) struct PaletteBuilder {
    samples_in_bucket: Vec<u8>,
    rgba_samples: Vec<u8>,
}

impl PaletteBuilder {
    pub(super) fn new() -> Self {
        Self {
            samples_in_bucket: vec![0; BUCKETS],
            rgba_samples: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, pixels: &[Rgb]) {
        for &pixel in pixels {
            let count = &mut self.samples_in_bucket[bucket(pixel)];
            if *count < MAX_SAMPLES_A_BUCKET {
                *count += 1;
                self.rgba_samples.extend(opaque(pixel));
            }
        }
    }

    pub(super) fn build(self) -> Palette {
        let colour_count = usize::from(TRANSPARENT);
        Palette {
            quantizer: NeuQuant::new(SAMPLING_FACTOR, colour_count, &self.rgba_samples),
            index_of_bucket: vec![None; BUCKETS],
        }
    }
}

pub(super) struct Palette {
    quantizer: NeuQuant,
    /// A cache, as the quantizer's search is too slow to run for every pixel.
    index_of_bucket: Vec<Option<u8>>,
}

impl Palette {
    /// The colours in order, three bytes each.
    pub(super) fn colours(&self) -> Vec<u8> {
        self.quantizer.color_map_rgb()
    }

    pub(super) fn index_of(&mut self, colour: Rgb) -> u8 {
        let cached = &mut self.index_of_bucket[bucket(colour)];
        *cached.get_or_insert_with(|| self.quantizer.index_of(&opaque(colour)) as u8)
    }
}
