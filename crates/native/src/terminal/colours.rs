//! Brings RGB colours down to the palettes of terminals that have few.

use tilefall_draw::Colour;

/// xterm's 256 colours have a 6x6x6 cube from this index, with these levels in each channel.
const CUBE_START: u8 = 16;
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// They end with a ramp of evenly spaced greys.
const GREY_START: u8 = 232;
const GREY_COUNT: u8 = 24;
const DARKEST_GREY: u8 = 8;
const GREY_SPACING: u8 = 10;

// The ANSI colours, by their index.
pub(super) const BLACK: u8 = 0;
const RED: u8 = 1;
const GREEN: u8 = 2;
const YELLOW: u8 = 3;
const BLUE: u8 = 4;
const MAGENTA: u8 = 5;
const CYAN: u8 = 6;
const LIGHT_GREY: u8 = 7;
pub(super) const DARK_GREY: u8 = 8;
const WHITE: u8 = 15;
/// Adding this to one of the first eight gives its bright form.
pub(super) const BRIGHT: u8 = 8;

/// A colour whose channels are closer together than this counts as a grey.
const MIN_CHROMA: i32 = 56;
/// A colour with a channel above this counts as bright.
const BRIGHT_ABOVE: i32 = 150;

/// The nearest of the 240 colours that every 256-colour terminal agrees on.
pub(super) fn to_indexed(colour: Colour) -> u8 {
    let channels = [colour.r, colour.g, colour.b];
    let cube_steps = channels.map(nearest_cube_step);
    let cube_colour = cube_steps.map(|step| CUBE_LEVELS[usize::from(step)]);
    let grey_step = nearest_grey_step(channels);
    let grey_colour = [DARKEST_GREY + GREY_SPACING * grey_step; 3];

    if squared_distance(channels, grey_colour) <= squared_distance(channels, cube_colour) {
        GREY_START + grey_step
    } else {
        let [r, g, b] = cube_steps;
        CUBE_START + 36 * r + 6 * g + b
    }
}

fn nearest_cube_step(channel: u8) -> u8 {
    let steps = 0..CUBE_LEVELS.len();
    let nearest = steps.min_by_key(|&step| CUBE_LEVELS[step].abs_diff(channel));
    nearest.unwrap_or(0) as u8
}

fn nearest_grey_step(channels: [u8; 3]) -> u8 {
    let sum: u16 = channels.into_iter().map(u16::from).sum();
    let mean = (sum / 3) as u8;
    // Starting half a step below the darkest grey makes the division round to the nearest.
    let step = mean.saturating_sub(DARKEST_GREY - GREY_SPACING / 2) / GREY_SPACING;
    step.min(GREY_COUNT - 1)
}

fn squared_distance(from: [u8; 3], to: [u8; 3]) -> u32 {
    let pairs = from.into_iter().zip(to);
    pairs.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// Chooses by hue rather than by distance, which would make orange and yellow the same.
pub(super) fn to_sixteen(colour: Colour) -> u8 {
    let [r, g, b] = [colour.r, colour.g, colour.b].map(i32::from);
    let highest = r.max(g).max(b);
    let lowest = r.min(g).min(b);
    let chroma = highest - lowest;
    if chroma < MIN_CHROMA {
        return match highest {
            0..80 => BLACK,
            80..150 => DARK_GREY,
            150..220 => LIGHT_GREY,
            _ => WHITE,
        };
    }
    // This is the hue of HSV, in degrees.
    let hue = if highest == r {
        60 * (g - b) / chroma
    } else if highest == g {
        120 + 60 * (b - r) / chroma
    } else {
        240 + 60 * (r - g) / chroma
    };
    let brightness = if highest > BRIGHT_ABOVE { BRIGHT } else { 0 };
    match hue.rem_euclid(360) {
        // There is no orange, and dark yellow is too like yellow.
        16..36 => WHITE,
        36..75 => YELLOW + brightness,
        75..160 => GREEN + brightness,
        160..205 => CYAN + brightness,
        205..255 => BLUE + brightness,
        // Purple is always the dark magenta, which keeps it apart from pink.
        255..300 => MAGENTA,
        300..342 => MAGENTA + brightness,
        _ => RED + brightness,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_of_the_xterm_palette_map_to_themselves() {
        let colours = [0xff0000, 0x5f87af, 0x080808, 0xeeeeee].map(Colour::hex);
        assert_eq!(colours.map(to_indexed), [196, 67, 232, 255]);
    }

    #[test]
    fn red_orange_yellow_and_cyan_stay_apart_in_sixteen_colours() {
        let colours = [0xff0000, 0xff8800, 0xffff00, 0x00ffff].map(Colour::hex);
        assert_eq!(colours.map(to_sixteen), [9, 15, 11, 14]);
    }
}
