//! A TETR.IO game's options, and the rules of ours that stand for them.

use serde::Deserialize;
use serde_json::{Value, json};
use tilefall_rules::Rules;

use crate::ImportError;
use crate::builder::imported_rules;

/// The fields have TETR.IO's own names. Times are in frames, and gravity in rows a frame.
#[derive(Deserialize)]
#[serde(default)]
pub(super) struct Options {
    pub(super) version: u32,
    pub(super) seed: i64,
    pub(super) no_szo: bool,
    pub(super) username: Option<String>,
    pub(super) handling: Handling,

    pub(super) g: f64,
    pub(super) gincrease: f64,
    pub(super) gmargin: f64,
    pub(super) gravitymay20g: bool,
    pub(super) locktime: f64,
    pub(super) lockresets: u32,
    pub(super) allow_harddrop: bool,

    pub(super) levels: bool,
    pub(super) startinglevel: u32,
    pub(super) levelspeed: f64,
    pub(super) levelstatic: bool,
    pub(super) levelstaticspeed: f64,
    #[serde(alias = "gbase")]
    pub(super) levelgbase: f64,
    #[serde(alias = "gspeed")]
    pub(super) levelgspeed: f64,

    pub(super) hasgarbage: bool,
    pub(super) garbagespeed: f64,
    pub(super) garbagecap: f64,
    pub(super) garbagecapincrease: f64,
    pub(super) garbagecapmax: f64,
    pub(super) messiness_change: f64,
    pub(super) messiness_inner: f64,
    /// A word, or before version 16 also a flag.
    passthrough: Value,

    pub(super) boardwidth: u8,
    pub(super) boardheight: u8,
    boardbuffer: u8,
    nextcount: u8,
    display_hold: bool,
    allow180: bool,
    clutch: bool,
    kickset: String,
    bagtype: String,
    spinbonuses: String,
    objective: Objective,
    objective_type: String,
    objective_count: u32,
    objective_time: u64,

    combotable: String,
    garbageblocking: String,
    garbagemultiplier: f64,
    garbagemargin: f64,
    garbageincrease: f64,
    garbagespecialbonus: bool,
    openerphase: u32,
    b2bchaining: bool,
    b2bcharging: bool,
    b2bcharge_at: u32,
    b2bcharge_base: u32,
    allclear_garbage: u32,
    allclear_b2b: u32,

    survivalmode: String,
    map: String,
    usebombs: bool,
    masterlevels: bool,
    stock: u32,
    are: f64,
    lineclear_are: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default)]
pub(super) struct Handling {
    pub(super) das: f64,
    pub(super) arr: f64,
    pub(super) dcd: f64,
    pub(super) sdf: f64,
    pub(super) safelock: bool,
    /// Whether to let go of one direction empties the other's DAS.
    pub(super) cancel: bool,
    pub(super) may20g: bool,
}

/// The old container's form of the three `objective_` options.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Objective {
    #[serde(rename = "type")]
    kind: String,
    count: u32,
    /// In milliseconds.
    time: u64,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            das: 10.0,
            arr: 2.0,
            dcd: 0.0,
            sdf: 6.0,
            safelock: true,
            cancel: false,
            may20g: true,
        }
    }
}

/// The new container leaves out whatever is at its default.
impl Default for Options {
    fn default() -> Self {
        Self {
            version: 15,
            seed: 0,
            no_szo: false,
            username: None,
            handling: Handling::default(),
            g: 0.02,
            gincrease: 0.0,
            gmargin: 0.0,
            gravitymay20g: true,
            locktime: 30.0,
            lockresets: 15,
            allow_harddrop: true,
            levels: false,
            startinglevel: 1,
            levelspeed: 1.0,
            levelstatic: false,
            levelstaticspeed: 10.0,
            levelgbase: 0.8,
            levelgspeed: 0.007,
            hasgarbage: false,
            garbagespeed: 20.0,
            garbagecap: 8.0,
            garbagecapincrease: 0.0,
            garbagecapmax: 40.0,
            messiness_change: 1.0,
            messiness_inner: 0.0,
            passthrough: "zero".into(),
            boardwidth: 10,
            boardheight: 20,
            boardbuffer: 20,
            nextcount: 5,
            display_hold: true,
            allow180: false,
            clutch: true,
            kickset: "SRS+".into(),
            bagtype: "7-bag".into(),
            spinbonuses: "T-spins".into(),
            objective: Objective::default(),
            objective_type: String::new(),
            objective_count: 0,
            objective_time: 0,
            combotable: "multiplier".into(),
            garbageblocking: "combo blocking".into(),
            garbagemultiplier: 1.0,
            garbagemargin: 0.0,
            garbageincrease: 0.0,
            garbagespecialbonus: false,
            openerphase: 0,
            b2bchaining: false,
            b2bcharging: false,
            b2bcharge_at: 4,
            b2bcharge_base: 0,
            allclear_garbage: 10,
            allclear_b2b: 0,
            survivalmode: "none".into(),
            map: String::new(),
            usebombs: false,
            masterlevels: false,
            stock: 0,
            are: 0.0,
            lineclear_are: 0.0,
        }
    }
}

fn unsupported(what: &str) -> ImportError {
    ImportError::Unsupported(format!("a TETR.IO game with {what:.60}"))
}

pub(super) fn millis(frames: f64) -> u64 {
    (frames * 1000.0 / 60.0).ceil() as u64
}

impl Options {
    /// Whether attacks that cross on the network cancel each other.
    pub(super) fn cancels_in_flight(&self) -> bool {
        matches!(self.passthrough.as_str(), Some("zero" | "consistent"))
    }

    fn check_support(&self) -> Result<(), ImportError> {
        let has_other_attacks = self.combotable != "multiplier"
            || self.garbageblocking != "combo blocking"
            || self.garbagemultiplier != 1.0;
        let unknown_rules = [
            (self.survivalmode != "none", "survival mode"),
            (!self.map.is_empty(), "a map"),
            (self.usebombs, "bombs"),
            (self.masterlevels, "master levels"),
            (self.stock > 0, "spare lives"),
            (self.are > 0.0 || self.lineclear_are > 0.0, "an entry delay"),
            (
                !matches!(self.bagtype.as_str(), "7-bag" | "7bag"),
                "a randomizer other than the 7-bag",
            ),
            (
                self.hasgarbage && has_other_attacks,
                "its own combo table, blocking or multiplier",
            ),
        ];
        match unknown_rules.into_iter().find(|&(is_on, _)| is_on) {
            Some((_, name)) => Err(unsupported(name)),
            None => Ok(()),
        }
    }

    fn objective(&self) -> Objective {
        if !self.objective.kind.is_empty() {
            return self.objective.clone();
        }
        Objective {
            kind: self.objective_type.clone(),
            count: self.objective_count,
            time: self.objective_time,
        }
    }

    /// Rules by which the piece moves and attacks as it did there.
    pub(super) fn rules(&self) -> Result<Rules, ImportError> {
        self.check_support()?;
        let rotation = match self.kickset.as_str() {
            "SRS+" => "srs+",
            "SRS" => "srs",
            other => return Err(unsupported(&format!("the kick table {other}"))),
        };
        let mut keys = json!({
            "width": self.boardwidth,
            "height": self.boardheight,
            "hidden_rows": self.boardbuffer,
            "previews": self.nextcount.min(7),
            "hold": self.display_hold,
            "half_turn": self.allow180,
            "rotation": rotation,
            "spins": self.spinbonuses != "none",
            "spawn_row": 2,
            "spawn_step": false,
            "attack": {"mini": [0, 0, 1, 2, 4], "perfect": self.allclear_garbage},
            "policies": self.policies()?,
        });
        let objective = self.objective();
        let mode = match objective.kind.as_str() {
            _ if self.hasgarbage => "league",
            "lines" => {
                keys["goal_lines"] = objective.count.into();
                "sprint"
            }
            "timed" => {
                keys["time_limit_ms"] = objective.time.into();
                "ultra"
            }
            _ => "practice",
        };
        imported_rules(mode, keys)
    }

    fn policies(&self) -> Result<Value, ImportError> {
        let spins = match self.spinbonuses.as_str() {
            "T-spins" | "none" => "t",
            "all-mini" | "all-mini+" => "all-mini",
            other => return Err(unsupported(&format!("the spin rule {other}"))),
        };
        Ok(json!({
            "spins": spins,
            "combo": "multiplier",
            "perfect": if self.allclear_b2b > 0 { "adds" } else { "bonus" },
            "back_to_back": if self.b2bchaining { "rising" } else { "flat" },
            "surge_at": if self.b2bcharging { self.b2bcharge_at } else { 0 },
            "surge_rows": self.b2bcharge_base.saturating_add(1),
            "garbage_clear": u8::from(self.garbagespecialbonus),
            "opener_pieces": self.openerphase,
            "garbage": "packets",
            "travel_ms": millis(self.garbagespeed),
            "garbage_cap": (self.garbagecap as u8).clamp(1, 128),
            "clutch": self.clutch && self.version >= 19,
            "attack_margin_ms": millis(self.garbagemargin),
            "attack_rise": (self.garbageincrease * 1000.0).round() as u32,
        }))
    }
}
