//! The devices that can play under the player's name, and the other names on this one.

use tilefall_client::{ConnectionStatus, DeviceCode, Intent, OnlineIntent};
use tilefall_draw::Align;
use tilefall_protocol::v2::Device;
use tilefall_rules::Millis;
use tilefall_stage::Wake;
use tilefall_ui::{Element, Font, Gap, Tone, button, column, item, layers, scroll, status, text};

use super::missing_list::missing_list;
use crate::env::Env;
use crate::location::{FormKind, Location};
use crate::outbox::Outbox;
use crate::parts::{Page, menu_dialog};
use crate::screen::{Screen, ScreenBase};

/// How often the devices are asked for, so that one shows as soon as it has used a code.
const REFRESH_EVERY: Millis = Millis(3000);

#[derive(Default)]
pub(crate) struct Account {
    devices_due: Millis,
    /// The device that the player is being asked about.
    revoking: Option<Device>,
}

#[derive(Clone, Hash)]
pub(crate) enum Message {
    NewCode,
    AskToRevoke(String),
    Revoke,
    Cancel,
    ThisDevice,
    UseCode,
    /// Plays under the name that has this token.
    Switch(String),
    CopyToken,
}

fn can_ask(env: Env<'_>) -> bool {
    let connection = env.client.connection();
    *connection.status() == ConnectionStatus::Up && !connection.needs_name()
}

fn device_name(device: &Device, env: Env<'_>) -> String {
    match device.label.as_str() {
        "" => env.text.get("device"),
        kind @ ("phone" | "computer" | "browser") => env.text.get(&format!("device-{kind}")),
        label => label.into(),
    }
}

fn device_row<'a>(device: &Device, env: Env<'_>) -> Element<'a, Message> {
    let mut detail = String::new();
    if device.added_at > 0 {
        let age = env.text.age(device.added_at, env.client.now().unix_seconds);
        detail = env.text.with("device-added", [("when", age.into())]);
    }
    let name = device_name(device, env);
    if device.is_this {
        item(
            name,
            detail,
            env.text.get("this-device"),
            Message::ThisDevice,
        )
    } else {
        item(
            name,
            detail,
            env.text.get("revoke"),
            Message::AskToRevoke(device.id.clone()),
        )
    }
}

fn code_panel<'a>(code: &DeviceCode, env: Env<'_>) -> Element<'a, Message> {
    let minutes = (code.expires_at - env.now()).0.div_ceil(60_000);
    let advice = env.text.count("about-device-code", minutes);
    column()
        .gap(Gap::Small)
        .padding(Gap::Medium, Gap::Small)
        .on_panel()
        .push(
            status(&code.code)
                .font(Font::TITLE)
                .tone(Tone::Accent)
                .text_align(Align::Centre),
        )
        .push(text(advice).font(Font::SMALL).text_align(Align::Centre))
}

fn rows<'a>(env: Env<'_>) -> Vec<Element<'a, Message>> {
    let connection = env.client.connection();
    let lobby = env.client.lobby();
    let described = |id: &str, message| {
        let detail = env.text.get(&format!("about-{id}"));
        item(env.text.get(id), detail, String::new(), message)
    };
    let mut rows = Vec::new();
    if !connection.needs_name() {
        rows.push(described("add-device", Message::NewCode));
        rows.extend(
            lobby
                .device_code(env.now())
                .map(|code| code_panel(code, env)),
        );
        match lobby.devices() {
            Some(devices) => rows.extend(devices.iter().map(|device| device_row(device, env))),
            None => rows.push(missing_list(env)),
        }
    }
    rows.push(described("use-token", Message::UseCode));
    for kept in connection.other_names() {
        let title = env
            .text
            .with("play-as", [("name", kept.name.as_str().into())]);
        let detail = env.text.get("about-play-as");
        rows.push(item(
            title,
            detail,
            String::new(),
            Message::Switch(kept.token.clone()),
        ));
    }
    if !connection.needs_name() {
        rows.push(described("copy-token", Message::CopyToken));
    }
    rows
}

impl ScreenBase for Account {
    fn location(&self, _: Env<'_>) -> Location {
        Location::Account
    }

    fn title(&self, env: Env<'_>) -> String {
        match env.client.connection().name() {
            Some(name) => format!("{} · {name}", env.text.get("devices")),
            None => env.text.get("devices"),
        }
    }

    fn on_show(&mut self, _: Env<'_>, out: &mut Outbox) {
        out.online(OnlineIntent::Connect);
    }

    fn sync(&mut self, env: Env<'_>, out: &mut Outbox) {
        if can_ask(env) && env.now() >= self.devices_due {
            self.devices_due = env.now() + REFRESH_EVERY;
            out.online(OnlineIntent::ListDevices);
        }
    }

    fn wake(&self, env: Env<'_>) -> Wake {
        if can_ask(env) {
            Wake::At(self.devices_due)
        } else {
            Wake::Never
        }
    }
}

impl Screen for Account {
    type Message = Message;

    fn update(&mut self, message: Message, env: Env<'_>, out: &mut Outbox) {
        match message {
            Message::NewCode => out.online(OnlineIntent::NewDeviceCode),
            Message::AskToRevoke(id) => {
                let devices = env.client.lobby().devices().unwrap_or(&[]);
                self.revoking = devices.iter().find(|device| device.id == id).cloned();
            }
            Message::Revoke => {
                if let Some(device) = self.revoking.take() {
                    out.online(OnlineIntent::Revoke(device.id));
                }
            }
            Message::Cancel => self.revoking = None,
            Message::ThisDevice => out.remark(env.text.get("about-this-device")),
            Message::UseCode => out.go(Location::Form(FormKind::Token, String::new())),
            Message::Switch(token) => {
                out.online(OnlineIntent::SignIn(token));
                out.back();
            }
            Message::CopyToken => {
                if let Some(token) = env.client.connection().token() {
                    out.send(Intent::Copy(token.into()));
                }
            }
        }
    }

    fn view<'a>(&'a self, env: Env<'a>) -> Element<'a, Message> {
        let page = Page::new(self.title(env), env)
            .hint("hint-list")
            .body(scroll(column().gap(Gap::Small).extend(rows(env))));
        let question = self.revoking.as_ref().map(|device| {
            let title = env
                .text
                .with("ask-revoke", [("name", device_name(device, env).into())]);
            let buttons = vec![
                button(env.text.get("cancel"), Message::Cancel),
                button(env.text.get("revoke"), Message::Revoke),
            ];
            menu_dialog(title, buttons, Some(Message::Cancel), env)
        });
        layers([page].into_iter().chain(question))
    }
}
