//! The parts that screens are built from.

mod buttons;
mod card;
mod list;
mod look;
mod nav;
mod page;
mod painter;

pub(crate) use self::buttons::{Button, Focus};
pub(crate) use self::card::Card;
pub(crate) use self::list::{List, Picked, Row, cycled};
pub(crate) use self::look::{Font, Look};
pub(crate) use self::nav::Nav;
pub(crate) use self::page::Page;
pub(crate) use self::painter::Painter;
