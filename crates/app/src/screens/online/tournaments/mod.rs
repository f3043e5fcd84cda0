//! A server's tournaments: their list, the making of one, and one as it is played.

mod list;
mod new;
mod parts;
mod screen;
mod words;

pub(crate) use self::list::TournamentList;
pub(crate) use self::new::NewTournament;
pub(crate) use self::screen::TournamentScreen;
