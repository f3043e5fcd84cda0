//! A real server on loopback. With `TILEFALL_STORE=postgres`, each test runs on PostgreSQL.

mod client;
mod club;
mod cluster;
mod fair_play;
mod host;
mod hosting;
mod limits;
mod protocol;
mod ranked;
mod released_database;
mod released_protocol;
mod rooms;
mod routes;
mod services;
mod v1_client;
