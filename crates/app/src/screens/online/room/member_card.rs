//! What can be done about one member or spectator.

use tilefall_client::Membership;
use tilefall_protocol::v2::MemberId;
use tilefall_ui::{Element, Gap, Length, button, column, dialog, scroll};

use super::is_host;
use super::message::Message;
use crate::env::Env;
use crate::parts::{HANDICAPS, handicap_name, pick, team_name};

/// There is no card for someone who has left.
pub(super) fn view<'a>(
    id: MemberId,
    membership: &Membership,
    env: Env<'_>,
) -> Option<Element<'a, Message>> {
    let text = env.text;
    let room = &membership.room;
    let member = room.members().find(|member| member.id == id);
    let name = match member {
        Some(member) => &member.name,
        None => {
            &room
                .spectators
                .iter()
                .find(|spectator| spectator.id == id)?
                .name
        }
    };
    let is_bot = member.is_some_and(|member| member.is_bot);
    let is_me = env.client.connection().name() == Some(name);
    let am_host = is_host(membership, env);

    let mut rows = Vec::new();
    if let Some(team) = member.and_then(|member| member.team)
        && (am_host || is_me)
    {
        let name_of = |team| team_name(team, text);
        rows.push(pick(
            text.get("team"),
            &[0, 1],
            team,
            name_of,
            move |team| Message::Team(id, team),
        ));
    }
    if let Some(member) = member
        && am_host
        && !room.settings.is_race()
    {
        let name_of = |percent| handicap_name(percent, text);
        let choose = move |percent| Message::Handicap(id, percent);
        rows.push(pick(
            text.get("handicap"),
            &HANDICAPS,
            member.attack_percent,
            name_of,
            choose,
        ));
    }
    let mut offer = |is_offered: bool, label: &str, message| {
        if is_offered {
            rows.push(button(text.get(label), message));
        }
    };
    let is_muted = membership.muted.contains(name);
    let is_other_person = !is_bot && !is_me;
    offer(!is_bot, "profile", Message::Profile(name.clone()));
    offer(
        is_other_person && !env.client.connection().needs_name(),
        if is_muted { "unmute" } else { "mute" },
        Message::Mute(name.clone(), !is_muted),
    );
    offer(
        am_host && is_other_person,
        "hand-over",
        Message::HandOver(id),
    );
    offer(
        am_host && !is_me,
        if is_bot { "remove-bot" } else { "kick" },
        Message::Kick(id),
    );
    offer(true, "leave", Message::CloseCard);

    let body = column()
        .gap(Gap::Small)
        .padding(Gap::None, Gap::Medium)
        .extend(rows);
    Some(dialog(
        text.player_name(name),
        Length::new(17.0, 48),
        scroll(body),
        Some(Message::CloseCard),
    ))
}
