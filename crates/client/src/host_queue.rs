//! Where the parts of the client leave what is for the host, and for the player.

use tilefall_bots::Question;
use tilefall_stage::Cue;

use crate::host::{BotRequest, Command, Lane, RequestId, Trouble};
use crate::notice::Notice;
use crate::user_file::{self, FileEdit, UserFile};

#[derive(Default)]
pub(crate) struct HostQueue {
    pub(crate) commands: Vec<Command>,
    pub(crate) notices: Vec<Notice>,
    /// Each at most once, however many events ask for it in one update.
    pub(crate) cues: Vec<Cue>,
    /// The id given to the most recent request.
    last_request: u64,
}

impl HostQueue {
    pub(crate) fn push(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub(crate) fn edit(&mut self, edit: FileEdit) {
        self.push(Command::EditFile(edit));
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        self.notices.push(notice);
    }

    pub(crate) fn play(&mut self, cue: Cue) {
        if !self.cues.contains(&cue) {
            self.cues.push(cue);
        }
    }

    pub(crate) fn copy(&mut self, text: String) {
        self.notify(Notice::Copied(text.clone()));
        self.push(Command::Copy(text));
    }

    pub(crate) fn new_request(&mut self) -> RequestId {
        self.last_request += 1;
        RequestId(self.last_request)
    }

    pub(crate) fn ask_bot(&mut self, lane: Lane, question: Question) -> RequestId {
        let id = self.new_request();
        let question = Box::new(question);
        self.push(Command::AskBot(BotRequest { id, lane, question }));
        id
    }

    /// Parses a small file. A damaged one is reported, and counts as empty.
    pub(crate) fn parse(&mut self, file: UserFile, text: &str) -> toml_edit::DocumentMut {
        user_file::parse(text).unwrap_or_else(|error| {
            self.notify(Notice::Trouble(Trouble::Unreadable {
                file: file.name().into(),
                cause: error.message().trim().into(),
            }));
            toml_edit::DocumentMut::new()
        })
    }
}
