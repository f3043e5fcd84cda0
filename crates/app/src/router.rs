//! The one place that knows every screen. It makes the screen of each location.

use tilefall_client::{Arrival, Client, ClubIntent, GameId, Intent, OnlineIntent, Plan, ReplayRef};
use tilefall_rules::ReadError;

use crate::location::Location;
use crate::screen::AnyScreen;
use crate::screens::{
    Account, Backups, BattleSetup, Bindings, Clears, Editor, Form, Help, InsightsScreen,
    Leaderboard, Learn, Menu, MistakeList, Modes, NewTournament, Online, OwnReplays, Play,
    ProfileScreen, QuickMatch, RatingList, Records, Replays, Retry, ReviewScreen, RoomScreen,
    SettingsScreen, StudyScreen, TournamentList, TournamentScreen, TryOut, Versus, Viewer,
    WatchBot,
};

/// Why a location has no screen.
pub(crate) enum NoScreen {
    /// What was there is gone: a mistake has been solved, or a server's game has been left.
    Gone,
    Unplayable(ReadError),
}

/// The screen at the bottom of every stack.
pub(crate) fn menu() -> Box<dyn AnyScreen> {
    Box::new(Menu::default())
}

/// The screen of a game that is open.
pub(crate) fn game(id: GameId) -> Box<dyn AnyScreen> {
    Box::new(Play::new(id))
}

/// The screen of the saved game at a location.
fn resume(
    location: Location,
    arrival: Arrival,
    client: &mut Client,
) -> Result<Box<dyn AnyScreen>, NoScreen> {
    let id = match location {
        Location::Game(name) => client.resume_game(&name, arrival, None),
        Location::GhostRace { game, ghost } => client.resume_game(&game, arrival, Some(ghost)),
        Location::RankedGame(leaderboard, id) => client.return_to_ranked(leaderboard, &id),
        _ => return Err(NoScreen::Gone),
    };
    Ok(game(id))
}

/// Makes the screen of a location, and has the client fetch whatever that will show.
pub(crate) fn open(
    location: Location,
    client: &mut Client,
) -> Result<Box<dyn AnyScreen>, NoScreen> {
    Ok(match location {
        Location::Menu => menu(),
        Location::Modes(game, choices) => Box::new(Modes::new(game, &choices)),
        Location::Versus(choices) => Box::new(Versus::new(&choices)),
        Location::Battle(choices) => Box::new(BattleSetup::new(&choices)),
        Location::WatchBot(choices) => Box::new(WatchBot::new(&choices)),
        Location::Game(_)
        | Location::GhostRace { .. }
        | Location::ServerGame
        | Location::RankedGame(..) => resume(location, Arrival::Restored, client)?,
        Location::Running(game) => resume(*game, Arrival::Continued, client)?,
        Location::Replays(filter) => Box::new(Replays::new(filter, client.library())),
        Location::Watch(replay, at) => {
            let request = client.request_replay(&replay);
            Box::new(Viewer::new(replay, request, at))
        }
        Location::Review(replay, index) => {
            let request = client.request_replay(&replay);
            Box::new(ReviewScreen::new(replay, request, index))
        }
        Location::Records => Box::new(Records::default()),
        Location::Insights(game) => Box::new(InsightsScreen::new(game)),
        Location::Mistakes => Box::new(MistakeList),
        Location::Mistake(key) => {
            let mistake = client.mistakes().get(&key).ok_or(NoScreen::Gone)?;
            let plan = Plan::mistake(&key, mistake).map_err(NoScreen::Unplayable)?;
            Box::new(Retry::new(key, client.start_game(plan)))
        }
        Location::Learn(game, tab) => Box::new(Learn::new(game, tab)),
        Location::Study(topic) => Box::new(StudyScreen::new(topic)),
        Location::Clears(name) => {
            let request = client.request_replay(&ReplayRef::Saved(name.clone()));
            Box::new(Clears::new(name, request))
        }
        Location::Editor(game, page) => {
            client.on_intent(Intent::OpenDraft(game));
            Box::new(Editor::new(game, page))
        }
        Location::Settings(tab) => Box::new(SettingsScreen::new(tab)),
        Location::Backups => Box::new(Backups),
        Location::Bindings(table) => Box::new(Bindings::new(table)),
        Location::TryOut => {
            let plan = Plan::try_out().map_err(NoScreen::Unplayable)?;
            Box::new(TryOut::new(client.start_game(plan)))
        }
        Location::Help(topic) => Box::new(Help(topic)),
        Location::Online => {
            client.on_intent(Intent::Online(OnlineIntent::Connect));
            Box::new(Online::default())
        }
        Location::Leaderboard(id) => Box::new(Leaderboard::new(&id, client.now().unix_seconds)),
        Location::Account => Box::new(Account::default()),
        Location::OwnReplays => Box::new(OwnReplays::default()),
        Location::Room(code, tab) => Box::new(RoomScreen::new(code, tab)),
        Location::QuickMatch { pool, is_seeking } => {
            if is_seeking {
                client.on_intent(Intent::Club(ClubIntent::Seek(pool)));
            }
            Box::new(QuickMatch::new(pool))
        }
        Location::Ratings(pool) => Box::new(RatingList::new(pool)),
        Location::Profile(name, tab) => Box::new(ProfileScreen::new(name, tab)),
        Location::Tournaments => Box::new(TournamentList::default()),
        Location::NewTournament => Box::new(NewTournament::default()),
        Location::Tournament(id, tab) => Box::new(TournamentScreen::new(&id, tab)),
        Location::Form(kind, text) => Box::new(Form::new(kind, text)),
    })
}
