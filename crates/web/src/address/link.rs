//! The parameters after `?`, with which a link starts a game or opens a room or a replay.

use tilefall_app::{GameRequest, Language, Launch};
use tilefall_rules::{GameKind, Position, ReadError, Replay, Rules};
use web_sys::UrlSearchParams;

use crate::dom::window;

const PARAMETERS: [&str; 7] = ["game", "mode", "seed", "lang", "from", "room", "replay"];
/// The parameters that may follow `from=`. Any other `&` belongs to the position.
const AFTER_POSITION: [&str; 4] = ["&game=", "&mode=", "&seed=", "&lang="];

pub(super) struct Link {
    parameters: Option<UrlSearchParams>,
}

impl Link {
    pub(super) fn read() -> Self {
        let query = window().location().search();
        let parameters = query.and_then(|query| UrlSearchParams::new_with_str(&query));
        Self {
            parameters: parameters.ok(),
        }
    }

    /// Whether the address has any parameter of ours.
    pub(super) fn is_present(&self) -> bool {
        PARAMETERS.iter().any(|name| self.get(name).is_some())
    }

    fn get(&self, name: &str) -> Option<String> {
        let value = self.parameters.as_ref()?.get(name)?;
        (!value.is_empty()).then_some(value)
    }

    pub(super) fn language(&self) -> Option<Language> {
        self.get("lang")?.parse().ok()
    }

    /// What the link starts, if anything.
    pub(super) fn launch(&self) -> Result<Option<Launch>, ReadError> {
        if let Some(visit) = super::this_site()
            && (visit.room.is_some() || visit.replay.is_some())
        {
            return Ok(Some(Launch::Visit(visit)));
        }
        let game = self.get("game").map(|name| name.parse()).transpose()?;
        // A replay names its own game.
        if let Some(json) = self.get("from").filter(|text| text.starts_with('{')) {
            let position = Position::of_replay(Replay::from_json(&json)?)?;
            return self.launch_at(position).map(Some);
        }
        if let Some(text) = self.position_text() {
            return self.launch_at(Position::read(&text, game)?).map(Some);
        }
        let Some(game): Option<GameKind> = game else {
            return Ok(None);
        };
        let mode = self.get("mode");
        let rules = Rules::standard(game, mode.as_deref().unwrap_or(game.default_mode()))?;
        Ok(Some(self.play(GameRequest::new(rules))))
    }

    /// A position with pages or moves is there to be read, unless the link says how to play it.
    fn launch_at(&self, position: Position) -> Result<Launch, ReadError> {
        let mode = self.get("mode");
        let is_for_play = mode.is_some() || self.get("seed").is_some() || position.goal().is_some();
        if !is_for_play && position.moves_as_pages().pages().len() > 1 {
            return Ok(Launch::Edit(Box::new(position)));
        }
        let rules = mode
            .map(|mode| Rules::standard(position.game(), &mode))
            .transpose()?;
        Ok(self.play(GameRequest::at(&position, 0, rules.as_ref())?))
    }

    fn play(&self, request: GameRequest) -> Launch {
        Launch::Play(Box::new(GameRequest {
            seed: self.get("seed"),
            ..request
        }))
    }

    /// What follows `from=`. It is taken raw, as links are often put there without escaping their
    /// `+`, `&` and `#`.
    fn position_text(&self) -> Option<String> {
        self.get("from")?;
        let address = window().location().href().ok()?;
        let (_, rest) = address
            .split_once("?from=")
            .or_else(|| address.split_once("&from="))?;
        let end = AFTER_POSITION.iter().filter_map(|key| rest.find(key)).min();
        let text = &rest[..end.unwrap_or(rest.len())];
        // Only a fumen has a use for `+`. Elsewhere it stands for a space.
        let is_fumen = text.contains('@') || text.contains("%40");
        if is_fumen {
            Some(text.into())
        } else {
            Some(text.replace('+', " "))
        }
    }
}
