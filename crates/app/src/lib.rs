//! What people use: games in play, the pocket umpire, the editor, reports and importers.
//!
//! A page reaches all of it through [`App::handle`], whatever carries the request.
//!
//! This crate is no API, and any release may change it. Programs use the crate `sabretache`.

mod app;
pub mod balance;
mod bundle;
mod call;
mod club;
mod editor;
mod failure;
mod game;
mod games;
mod home;
pub mod import;
mod importing;
mod laboratory;
mod lesson;
mod new_game;
mod offer;
mod pocket;
mod recent;
mod replay_page;
pub mod report;
mod reviews;
mod routes;
mod seats;
mod session;
mod sessions;
mod store;

pub use self::app::App;
pub use self::bundle::{Bundle, for_script, media_type, with_head};
pub use self::failure::Failure;
pub use self::offer::Offer;
pub use self::replay_page::replay_page;
pub use self::routes::{Response, respond};
pub use self::seats::{Network, is_same};
pub use self::store::{GameStore, Journal, Listing, StoreError};

#[cfg(test)]
mod tests;
