//! how each game looks and sounds
