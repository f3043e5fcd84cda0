//! One module a screen. None names another.

mod clears;
mod editor;
mod form;
mod help;
mod insights;
mod learn;
mod menu;
mod mistakes;
mod modes;
mod online;
mod play;
mod records;
mod replays;
mod retry;
mod review;
mod settings;
mod study;
mod versus;
mod viewer;

pub(crate) use self::clears::Clears;
pub(crate) use self::editor::Editor;
pub(crate) use self::form::Form;
pub(crate) use self::help::Help;
pub(crate) use self::insights::InsightsScreen;
pub(crate) use self::learn::Learn;
pub(crate) use self::menu::Menu;
pub(crate) use self::mistakes::MistakeList;
pub(crate) use self::modes::Modes;
pub(crate) use self::online::{
    Account, Leaderboard, NewTournament, Online, OwnReplays, ProfileScreen, QuickMatch, RatingList,
    RoomScreen, TournamentList, TournamentScreen,
};
pub(crate) use self::play::Play;
pub(crate) use self::records::Records;
pub(crate) use self::replays::Replays;
pub(crate) use self::retry::Retry;
pub(crate) use self::review::ReviewScreen;
pub(crate) use self::settings::{Backups, Bindings, SettingsScreen, TryOut};
pub(crate) use self::study::StudyScreen;
pub(crate) use self::versus::{BattleSetup, Versus, WatchBot};
pub(crate) use self::viewer::Viewer;
