//! Carries out a client's messages, one at a time.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tilefall_protocol::v2::{Fault, ToClient, ToServer};
use tilefall_rules::Millis;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::upload::Upload;
use super::visits::Visits;
use crate::Server;
use crate::accounts::{Account, DEVICE_CODE_LIFETIME, DeviceRequest};
use crate::error::ServerError;
use crate::guards::{CounterGuard, Permit, READ_COST, RateLimiter, WRITE_COST};
use crate::metrics::Incident;
use crate::pages::DEFAULT_PAGE_SIZE;
use crate::play::{Play, Visitor};
use crate::roster::Dismissal;
use crate::sharing::Download;
use crate::store::DeviceOwner;

/// This many reads a second are not charged to the address, which a whole school may share.
const FREE_READS_A_SECOND: u32 = 1;
/// Against the message rate, each KiB of a message counts as one more message.
const BYTES_PER_MESSAGE_COST: usize = 1024;
/// A session hears nothing while a download waits for its turn, so it waits no longer than this.
const DOWNLOAD_WAIT: Duration = Duration::from_secs(5);

pub(super) enum Answer {
    Message(Box<ToClient>),
    Download(Download),
    /// The message was a part of an upload, and not the last.
    None,
}

pub(super) struct Session {
    pub(super) server: Arc<Server>,
    id: u64,
    pub(super) address: IpAddr,
    is_v1: bool,
    connected_at: Millis,
    owner: Option<DeviceOwner>,
    pub(super) visits: Visits,
    pub(super) dismissal: oneshot::Receiver<Dismissal>,
    messages: RateLimiter,
    free_reads: RateLimiter,
    upload: Option<Box<Upload>>,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.server.roster.remove(self.id);
    }
}

/// The play that a message is, if it is one. It needs no answer, and never waits.
pub(super) fn as_play(message: &ToServer) -> Option<Play> {
    match *message {
        ToServer::Tick { at } => Some(Play::tick(at)),
        ToServer::Input { at, input, n } => Some(Play {
            at,
            input: Some(input),
            number: n,
        }),
        _ => None,
    }
}

impl Session {
    pub(super) fn begin(
        server: Arc<Server>,
        address: IpAddr,
        is_v1: bool,
    ) -> Result<Self, ServerError> {
        let limit = server.limits.max_connections;
        if server.roster.count() >= limit as usize {
            return Err(ServerError::TooManyConnections { limit });
        }
        let id = server.random.number();
        Ok(Self {
            id,
            address,
            is_v1,
            connected_at: server.clock.steady(),
            owner: None,
            visits: Visits::new(server.clone()),
            dismissal: server.roster.add(id, is_v1),
            messages: RateLimiter::default(),
            free_reads: RateLimiter::default(),
            upload: None,
            server,
        })
    }

    pub(super) fn report_refusal(&self, code: &str) {
        let client = match &self.owner {
            Some(owner) => owner.player.name.clone(),
            None => self.address.to_string(),
        };
        let code = code.into();
        self.server
            .metrics
            .report(Incident::Refused { client, code });
    }

    /// Counts a message of so many bytes against the rate.
    pub(super) fn admit_message(
        &mut self,
        bytes: usize,
        is_upload: bool,
        now: Millis,
    ) -> Result<(), ServerError> {
        self.server.metrics.messages.inc();
        if let Some(upload) = &mut self.upload {
            upload.check_time(now);
        }
        // An upload has limits of its own.
        let counted_bytes = if is_upload && self.upload.is_some() {
            0
        } else {
            bytes
        };
        let cost = 1 + counted_bytes / BYTES_PER_MESSAGE_COST;
        let limit = self.server.limits.message_rate;
        if !self.messages.try_spend(cost, limit, now) {
            return Err(ServerError::TooManyMessages { limit });
        }
        Ok(())
    }

    fn admit_request(&mut self, message: &ToServer) -> Result<(), ServerError> {
        let now = self.server.clock.steady();
        let cost = match message {
            // An upload is paid for when it begins.
            ToServer::Ping | ToServer::Leave | ToServer::Share { .. } => return Ok(()),
            ToServer::Register { .. }
            | ToServer::AddDevice { .. }
            | ToServer::NewTournament { .. } => WRITE_COST,
            _ if self
                .free_reads
                .try_spend(READ_COST, FREE_READS_A_SECOND, now) =>
            {
                return Ok(());
            }
            _ => READ_COST,
        };
        self.server.guards.admit_request(self.address, cost, now)
    }

    pub(super) fn owner(&self) -> Result<&DeviceOwner, ServerError> {
        self.owner.as_ref().ok_or(ServerError::NotSignedIn)
    }

    /// Carries out a message that is no play.
    pub(super) async fn request(&mut self, message: ToServer) -> Result<Answer, Fault> {
        let answer = self.carry_out(message).await;
        if let Err(fault) = &answer
            && fault.code != ServerError::Draining.code()
        {
            self.report_refusal(&fault.code);
        }
        answer
    }

    async fn carry_out(&mut self, message: ToServer) -> Result<Answer, Fault> {
        self.admit_request(&message)?;
        let server = self.server.clone();
        let answer = match message {
            ToServer::Ping => ToClient::Pong,
            ToServer::Register {
                name,
                token,
                device,
            } => {
                let request = DeviceRequest {
                    token,
                    label: device,
                };
                self.sign_in(server.register(&name, &request).await?).await
            }
            ToServer::SignIn { token } => self.sign_in(server.sign_in(&token).await?).await,
            ToServer::AddDevice {
                code,
                token,
                device,
            } => {
                let request = DeviceRequest {
                    token,
                    label: device,
                };
                self.sign_in(server.add_device(&code, &request).await?)
                    .await
            }
            ToServer::NewDeviceCode => ToClient::DeviceCode {
                code: server.new_device_code(self.owner()?).await?,
                valid_for: DEVICE_CODE_LIFETIME,
            },
            ToServer::Devices => self.devices().await?,
            ToServer::Revoke { device } => {
                let now = server.clock.now().unix_seconds();
                server.store.revoke(self.owner()?, &device, now).await?;
                self.devices().await?
            }
            ToServer::Entries { leaderboard, after } => {
                let page =
                    server.leaderboard_page(&leaderboard, after.as_deref(), DEFAULT_PAGE_SIZE);
                ToClient::Entries(page.await?)
            }
            ToServer::Fetch { replay } => {
                let download = timeout(DOWNLOAD_WAIT, server.download(&replay, self.address)).await;
                let download = download.unwrap_or(Err(ServerError::TooManyDownloads))?;
                return Ok(Answer::Download(download));
            }
            ToServer::Share { text, more } => {
                let upload = self.add_to_upload(&text);
                if more {
                    self.upload = Some(upload);
                    return Ok(Answer::None);
                }
                let uploaded = upload.finish()?;
                let replay = server.share(&self.owner()?.player, uploaded.text).await?;
                ToClient::Shared { replay }
            }
            ToServer::OwnReplays { after } => {
                let page = server.own_replays_page(&self.owner()?.player.id, after.as_deref());
                ToClient::OwnReplays(page.await?)
            }
            ToServer::Delete { replay } => {
                let player = &self.owner()?.player.id;
                server.store.delete_own_replay(player, &replay).await?;
                ToClient::Done
            }
            ToServer::Rooms => ToClient::Rooms {
                rooms: server.directory.rooms(),
            },
            other => self.carry_out_for_club(other).await?,
        };
        Ok(Answer::Message(answer.into()))
    }

    async fn carry_out_for_club(&mut self, message: ToServer) -> Result<ToClient, Fault> {
        let server = self.server.clone();
        Ok(match message {
            ToServer::Challenges => ToClient::Challenges {
                challenges: server.directory.challenges(&self.owner()?.player),
            },
            ToServer::Profile { name } => ToClient::Profile(server.profile(&name).await?.into()),
            ToServer::Games { name, after } => {
                let page = server.games_page(&name, after.as_deref(), DEFAULT_PAGE_SIZE);
                ToClient::Games(page.await?)
            }
            ToServer::Ratings { pool, all, after } => {
                let page = server.ratings_page(pool, all, after.as_deref(), DEFAULT_PAGE_SIZE);
                ToClient::Ratings(page.await?)
            }
            ToServer::Tournaments => ToClient::Tournaments {
                tournaments: server.tournaments().await?,
            },
            ToServer::NewTournament {
                plan,
                starts_in_minutes,
            } => {
                let made = server.new_tournament(&self.owner()?.player, plan, starts_in_minutes);
                ToClient::TournamentMade {
                    tournament: made.await?,
                }
            }
            other => {
                self.ask_place(other).await?;
                ToClient::Done
            }
        })
    }

    pub(super) fn visitor(&self) -> Visitor {
        Visitor {
            player: self.owner.as_ref().map(|owner| owner.player.clone()),
            is_v1: self.is_v1,
            connected_at: self.connected_at,
        }
    }

    async fn sign_in(&mut self, account: Account) -> ToClient {
        let Account { owner, token } = account;
        if self
            .owner
            .as_ref()
            .is_some_and(|before| before.player != owner.player)
        {
            self.visits.leave().await;
        }
        self.server.roster.set_device(self.id, &owner.device);
        let name = owner.player.name.clone();
        self.owner = Some(owner);
        ToClient::Account { name, token }
    }

    async fn devices(&self) -> Result<ToClient, ServerError> {
        let devices = self.server.store.devices(self.owner()?).await?;
        Ok(ToClient::Devices { devices })
    }

    fn admit_upload(&self, now: Millis) -> Result<Permit<CounterGuard>, ServerError> {
        let guards = &self.server.guards;
        guards.admit_request(self.address, WRITE_COST, now)?;
        guards.admit_upload(&self.owner()?.player.id)
    }

    fn add_to_upload(&mut self, part: &str) -> Box<Upload> {
        let now = self.server.clock.steady();
        let earlier = self.upload.take();
        let mut upload =
            earlier.unwrap_or_else(|| Upload::begin(self.admit_upload(now), now).into());
        upload.add(part, now);
        upload
    }
}
