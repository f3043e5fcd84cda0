//! What every screen shares, and where it leaves its requests and commands.

use tilefall_draw::Scene;
use tilefall_referee::Request;

use crate::library::Library;
use crate::notices::Notices;
use crate::settings::Settings;
use crate::text::Text;
use crate::theme::Theme;
use crate::ui::Look;
use crate::{Boot, Command, Host, Now};

pub(crate) struct Context {
    pub(crate) host: Host,
    pub(crate) look: Look,
    pub(crate) settings: Settings,
    pub(crate) library: Library,
    pub(crate) notices: Notices,
    /// Whether the last key came without a promise of its release.
    pub(crate) taps_only: bool,
    /// Set by any message but a mere move of the pointer, and by a move that changes something.
    pub(crate) redraw: bool,
    pub(crate) requests: Vec<Request>,
    pub(crate) commands: Vec<Command>,
}

impl Context {
    pub(crate) fn new(boot: &Boot, now: Now) -> Self {
        let (settings, problems) = Settings::read(&boot.settings);
        let look = Look {
            scene: Scene::new(boot.surface),
            theme: Theme::DARK,
            text: Text::new(boot.host.language.unwrap_or_default()),
            marks: settings.marks.unwrap_or(boot.host.colourless),
            now: now.steady,
        };
        let mut notices = Notices::default();
        for problem in problems {
            let args =
                [("file", boot.host.settings_name.as_str().into()), ("cause", problem.into())];
            notices.warn(look.text.with("trouble-settings", args), now.steady);
        }
        Self {
            host: boot.host.clone(),
            look,
            settings,
            library: Library::default(),
            notices,
            taps_only: false,
            redraw: true,
            requests: Vec::new(),
            commands: vec![Command::ListReplays],
        }
    }

    pub(crate) fn send(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub(crate) fn warn(&mut self, text: String) {
        self.notices.warn(text, self.look.now);
    }
}
