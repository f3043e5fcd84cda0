//! When TETR.IO's garbage rises, and where its holes are.

use std::collections::VecDeque;

use tilefall_rules::Rise;

use super::file::Attack;
use super::options::Options;
use super::random::Random;
use crate::builder::add_row;

/// No more attacks than this are kept waiting, either way. A game with more fails its check.
const MOST_PACKETS: usize = 1000;

/// An attack that waits to rise.
struct Incoming {
    id: u32,
    rows: u32,
    hole: Option<u8>,
    /// The frame at which it began to travel.
    confirmed_at: Option<u32>,
}

/// An attack of ours that the opponent may not have seen yet.
struct Outgoing {
    /// From 1.
    number: u32,
    rows: u32,
}

pub(super) struct GarbageQueue<'a> {
    options: &'a Options,
    incoming: VecDeque<Incoming>,
    outgoing: VecDeque<Outgoing>,
    packets_sent: u32,
    holes: Holes<'a>,
    /// Whether a packet that is cancelled whole changes the hole, as one that has risen does.
    cancelling_changes_hole: bool,
}

struct Holes<'a> {
    options: &'a Options,
    random: Random,
    column: Option<u8>,
    /// Whether the column has been drawn since the last row rose.
    is_fresh: bool,
}

impl Holes<'_> {
    fn draw_column(&mut self) {
        self.column = Some(self.random.below(self.options.boardwidth.into()) as u8);
        self.is_fresh = true;
    }

    /// Each test of messiness uses up a draw, even if its result is certain.
    fn next_row(&mut self) -> u8 {
        if self.column.is_none()
            || (self.random.draw() < self.options.messiness_inner && !self.is_fresh)
        {
            self.draw_column();
        }
        self.is_fresh = false;
        self.column.unwrap_or(0)
    }

    fn end_packet(&mut self) {
        if self.random.draw() < self.options.messiness_change {
            self.draw_column();
        }
    }
}

impl<'a> GarbageQueue<'a> {
    pub(super) fn new(options: &'a Options, cancelling_changes_hole: bool) -> Self {
        Self {
            options,
            incoming: VecDeque::new(),
            outgoing: VecDeque::new(),
            packets_sent: 0,
            holes: Holes {
                options,
                random: Random::new(options.seed),
                column: None,
                is_fresh: false,
            },
            cancelling_changes_hole,
        }
    }

    /// Returns the rows that are left of an attack, once it has met ours on its way.
    pub(super) fn receive(&mut self, attack: Attack) -> u16 {
        let mut rows = u32::from(attack.rows);
        if let Some(acknowledged) = attack.acknowledged
            && self.options.cancels_in_flight()
        {
            for ours in &mut self.outgoing {
                if ours.number > acknowledged {
                    let cancelled = ours.rows.min(rows);
                    ours.rows -= cancelled;
                    rows -= cancelled;
                }
            }
            self.outgoing
                .retain(|ours| ours.number > acknowledged && ours.rows > 0);
        }
        if rows > 0 && self.incoming.len() < MOST_PACKETS {
            self.incoming.push_back(Incoming {
                id: attack.id,
                rows,
                hole: attack.hole.filter(|&hole| hole < self.options.boardwidth),
                confirmed_at: None,
            });
        }
        rows as u16
    }

    pub(super) fn confirm(&mut self, id: u32, frame: u32) {
        if let Some(packet) = self.incoming.iter_mut().find(|packet| packet.id == id) {
            packet.confirmed_at = Some(frame);
        }
    }

    pub(super) fn send(&mut self, rows: u32) {
        self.packets_sent += 1;
        if self.outgoing.len() == MOST_PACKETS {
            self.outgoing.pop_front();
        }
        self.outgoing.push_back(Outgoing {
            number: self.packets_sent,
            rows,
        });
    }

    pub(super) fn cancel(&mut self, mut rows: u32) {
        while rows > 0
            && let Some(oldest) = self.incoming.front_mut()
        {
            let cancelled = oldest.rows.min(rows);
            oldest.rows -= cancelled;
            rows -= cancelled;
            if oldest.rows == 0 {
                self.incoming.pop_front();
                if self.cancelling_changes_hole {
                    self.holes.end_packet();
                }
            }
        }
    }

    /// What rises at a lock that clears nothing.
    pub(super) fn rise(&mut self, frame: u32) -> Vec<Rise> {
        let options = self.options;
        let grown_cap = options.garbagecap + options.garbagecapincrease * f64::from(frame) / 60.0;
        let cap = grown_cap.min(options.garbagecapmax) as u8;
        let has_arrived = |packet: &Incoming| {
            let arrival = packet
                .confirmed_at
                .map(|at| f64::from(at) + options.garbagespeed);
            arrival.is_some_and(|arrival| arrival <= f64::from(frame))
        };
        let mut rises = Vec::new();
        for _ in 0..cap {
            let Some(oldest) = self
                .incoming
                .front_mut()
                .filter(|packet| has_arrived(packet))
            else {
                break;
            };
            add_row(
                &mut rises,
                oldest.hole.unwrap_or_else(|| self.holes.next_row()),
            );
            oldest.rows -= 1;
            if oldest.rows == 0 {
                self.incoming.pop_front();
                self.holes.end_packet();
            }
        }
        rises
    }
}
