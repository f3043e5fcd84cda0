//! every word that the player reads, in five languages
