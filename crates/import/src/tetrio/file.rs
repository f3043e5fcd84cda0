//! The two containers of a `.ttr` or `.ttrm` file, read into one shape.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::damaged;
use super::options::Options;
use crate::ImportError;

/// A file, with its games still unread.
pub(super) struct File<'a> {
    /// `40l`, `blitz`, `league`, `zenith` and so on. A custom game has none.
    pub(super) mode: String,
    /// When it was played, as RFC 3339 has it.
    pub(super) time: Option<String>,
    pub(super) rounds: Vec<Vec<Side<'a>>>,
}

pub(super) struct Side<'a> {
    pub(super) name: Option<String>,
    game: &'a RawValue,
}

/// One player's game.
pub(super) struct Game {
    pub(super) options: Options,
    pub(super) events: Vec<TimedEvent>,
    pub(super) end: End,
}

pub(super) struct TimedEvent {
    pub(super) frame: u32,
    pub(super) event: Event,
}

pub(super) enum Event {
    KeyDown(KeyEvent),
    KeyUp(KeyEvent),
    /// An attack has come, and can be cancelled.
    Garbage(Attack),
    /// The attack of this id has begun to travel.
    Confirm(u32),
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct KeyEvent {
    pub(super) key: Key,
    #[serde(default)]
    pub(super) subframe: f64,
    /// Whether the key was held in the countdown.
    #[serde(default)]
    pub(super) hoisted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Key {
    MoveLeft,
    MoveRight,
    SoftDrop,
    HardDrop,
    #[serde(rename = "rotateCW")]
    RotateCw,
    #[serde(rename = "rotateCCW")]
    RotateCcw,
    Rotate180,
    Hold,
    Undo,
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub(super) id: u32,
    pub(super) rows: u16,
    /// Only version 15 says where the hole is.
    pub(super) hole: Option<u8>,
    /// The last of our own attacks that the sender had seen.
    pub(super) acknowledged: Option<u32>,
}

/// How a game ended, by TETR.IO's own account.
pub(super) struct End {
    pub(super) frame: u32,
    pub(super) reason: String,
    pub(super) stats: Stats,
    pub(super) board: Option<Board>,
}

/// Rows from the top, of piece letters and `gb` for garbage.
pub(super) type Board = Vec<Vec<Option<String>>>;

#[derive(Deserialize)]
pub(super) struct Stats {
    #[serde(rename = "piecesplaced")]
    pub(super) pieces: u32,
    pub(super) lines: u32,
    pub(super) holds: Option<u32>,
    #[serde(default)]
    pub(super) garbage: GarbageStats,
}

#[derive(Default, Deserialize)]
pub(super) struct GarbageStats {
    pub(super) attack: Option<u32>,
}

#[derive(Deserialize)]
struct Container<'a> {
    #[serde(alias = "gametype")]
    gamemode: Option<String>,
    ts: Option<String>,
    /// The new container has this, and the old one `data`.
    #[serde(borrow)]
    replay: Option<&'a RawValue>,
    data: Option<&'a RawValue>,
    user: Option<User>,
    #[serde(default)]
    users: Vec<User>,
}

#[derive(Deserialize)]
struct User {
    username: Option<String>,
}

#[derive(Deserialize)]
struct NewMatch<'a> {
    #[serde(borrow)]
    rounds: Option<Vec<Vec<NewSide<'a>>>>,
}

#[derive(Deserialize)]
struct NewSide<'a> {
    username: Option<String>,
    #[serde(borrow)]
    replay: &'a RawValue,
}

#[derive(Deserialize)]
struct OldRound<'a> {
    #[serde(borrow)]
    replays: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct RawGame<'a> {
    frames: u32,
    #[serde(borrow)]
    events: Vec<RawEvent<'a>>,
    options: Option<Options>,
    results: Option<Ending>,
}

#[derive(Deserialize)]
struct RawEvent<'a> {
    frame: u32,
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

/// The `results` of a game, its `end` event, or the `export` inside that.
#[derive(Default, Deserialize)]
struct Ending {
    #[serde(rename = "gameoverreason")]
    game_over_reason: Option<String>,
    reason: Option<String>,
    stats: Option<Stats>,
    game: Option<Snapshot>,
    export: Option<Box<Self>>,
}

#[derive(Deserialize)]
struct Snapshot {
    board: Option<Board>,
}

#[derive(Deserialize)]
struct Full {
    options: Options,
}

/// An `ige` event is messages inside messages: one level more in the old container.
#[derive(Deserialize)]
struct Message<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    cid: Option<u32>,
}

#[derive(Deserialize)]
struct RawAttack {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    amt: u16,
    cid: Option<u32>,
    iid: Option<u32>,
    ackiid: Option<u32>,
    column: Option<u8>,
}

fn parse<'a, T: Deserialize<'a>>(part: Option<&'a RawValue>) -> Result<T, ImportError> {
    serde_json::from_str(part.map_or("{}", RawValue::get)).map_err(damaged)
}

impl<'a> File<'a> {
    pub(super) fn read(text: &'a str) -> Result<Self, ImportError> {
        let container: Container<'a> = serde_json::from_str(text).map_err(damaged)?;
        let user = container.user.into_iter().chain(container.users).next();
        let name = user.and_then(|user| user.username);
        let solo = |game| vec![vec![Side { name, game }]];
        let rounds = match (container.replay, container.data) {
            (Some(replay), _) => match parse::<NewMatch<'a>>(Some(replay))?.rounds {
                Some(rounds) => rounds.into_iter().map(new_round).collect(),
                None => solo(replay),
            },
            (None, Some(data)) if data.get().starts_with('[') => {
                let rounds: Vec<OldRound<'a>> = parse(Some(data))?;
                rounds.into_iter().map(old_round).collect()
            }
            (None, Some(data)) => solo(data),
            (None, None) => return Err(damaged("it has neither `replay` nor `data`")),
        };
        Ok(Self {
            mode: container.gamemode.unwrap_or_default(),
            time: container.ts,
            rounds,
        })
    }
}

fn new_round(sides: Vec<NewSide<'_>>) -> Vec<Side<'_>> {
    let side = |side| {
        let NewSide { username, replay } = side;
        Side {
            name: username,
            game: replay,
        }
    };
    sides.into_iter().map(side).collect()
}

fn old_round(round: OldRound<'_>) -> Vec<Side<'_>> {
    let games = round.replays.into_iter();
    games.map(|game| Side { name: None, game }).collect()
}

impl Side<'_> {
    pub(super) fn read_game(&self) -> Result<Game, ImportError> {
        let raw: RawGame<'_> = parse(Some(self.game))?;
        let mut options = raw.options;
        let mut events = Vec::new();
        let mut ending = Ending::default();
        let mut end_frame = raw.frames;
        for RawEvent { frame, kind, data } in raw.events {
            let event = match kind.as_str() {
                "keydown" => Some(Event::KeyDown(parse(data)?)),
                "keyup" => Some(Event::KeyUp(parse(data)?)),
                "ige" => garbage_event(parse(data)?)?,
                "full" if options.is_none() => {
                    options = Some(parse::<Full>(data)?.options);
                    None
                }
                "end" => {
                    ending = parse(data)?;
                    end_frame = frame;
                    break;
                }
                _ => None,
            };
            events.extend(event.map(|event| TimedEvent { frame, event }));
        }
        Ok(Game {
            options: options.ok_or_else(|| damaged("a game has no options"))?,
            events,
            end: end_of(end_frame, ending, raw.results)?,
        })
    }
}

fn end_of(frame: u32, mut event: Ending, results: Option<Ending>) -> Result<End, ImportError> {
    let old_reason = event.reason.take();
    let event = event.export.take().map_or(event, |export| *export);
    let results = results.unwrap_or_default();
    let reason = results
        .game_over_reason
        .or(old_reason)
        .or(event.game_over_reason);
    let stats = results.stats.or(event.stats);
    Ok(End {
        frame,
        reason: reason.unwrap_or_default(),
        stats: stats.ok_or_else(|| damaged("a game has no statistics to be checked against"))?,
        board: event.game.and_then(|game| game.board),
    })
}

/// Nothing, if a message is about anything but garbage.
fn garbage_event(mut message: Message<'_>) -> Result<Option<Event>, ImportError> {
    if message.kind.as_deref() == Some("ige") {
        message = parse(message.data)?;
    }
    let is_confirmation = match message.kind.as_deref() {
        Some("interaction") => false,
        Some("interaction_confirm") => true,
        _ => return Ok(None),
    };
    let attack: RawAttack = parse(message.data)?;
    if attack.kind != "garbage" {
        return Ok(None);
    }
    let id = message.cid.or(attack.cid).or(attack.iid).unwrap_or(0);
    if is_confirmation {
        return Ok(Some(Event::Confirm(id)));
    }
    Ok(Some(Event::Garbage(Attack {
        id,
        rows: attack.amt,
        hole: attack.column,
        acknowledged: attack.ackiid,
    })))
}
