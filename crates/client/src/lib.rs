//! the player's state: live games, library, settings and the connection
