//! What people use: games in play, the pocket umpire, the editor, reports and importers.
//!
//! This crate is no API, and any release may change it. Programs use the crate `sabretache`.

mod assets;
mod club;
mod editor;
mod failure;
pub mod files;
mod game;
mod games;
mod guard;
mod home;
pub mod import;
mod journal;
mod listing;
mod new_game;
mod pocket;
mod replay_page;
pub mod report;
mod session;
mod store;
mod upload;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::{Router, middleware};

pub use self::club::ClubRules;
use self::failure::Failure;
use self::guard::Guard;
pub use self::home::{Offer, Opening};
pub use self::replay_page::replay_page;
pub use self::store::GameStore;
use engine::input::MAX_FILE_BYTES;

/// The most bytes in a request, unless its route takes a file.
const MOST_BYTES: usize = 1 << 20;

/// The most bytes in a request that holds a file, which grows when it is quoted in JSON.
const MOST_BYTES_WITH_FILE: usize = 2 * MAX_FILE_BYTES;

/// A port that is open, and those who may use it.
pub struct Server {
    listener: TcpListener,
    guard: Guard,
}

/// What the routes share.
pub struct App {
    /// The saved games.
    pub store: GameStore,
    /// The rules that the command line gave.
    pub rules: ClubRules,
    /// What the command line named.
    pub opening: Option<Opening>,
    /// The seed of every new game, if the command line gave one.
    pub seed: Option<u64>,
}

impl Server {
    /// Listens on loopback or, for `lan`, on every interface and for those who have the token.
    pub fn bind(port: u16, lan: bool) -> io::Result<Self> {
        let interface = if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let listener = TcpListener::bind((interface, port))?;
        let mut guard = Guard { port: listener.local_addr()?.port(), lan: Vec::new(), token: None };
        if lan {
            guard.lan = lan_addresses()?;
            guard.token = Some(format!("{:016x}{:016x}", secret()?, secret()?));
        }
        Ok(Self { listener, guard })
    }

    /// The address of the start page on this machine.
    pub fn address(&self) -> String {
        self.address_at(Ipv4Addr::LOCALHOST)
    }

    /// Its addresses for other devices, the likeliest first.
    pub fn lan_addresses(&self) -> Vec<String> {
        self.guard.lan.iter().map(|&ip| self.address_at(ip)).collect()
    }

    fn address_at(&self, ip: Ipv4Addr) -> String {
        let query = self.guard.token.as_ref().map(|token| format!("?token={token}"));
        format!("http://{}/{}", SocketAddr::from((ip, self.guard.port)), query.unwrap_or_default())
    }

    /// Answers requests until the program is stopped.
    pub fn run(self, app: App) -> io::Result<()> {
        let router = router(app, self.guard);
        self.listener.set_nonblocking(true)?;
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_io().enable_time().build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await
        })
    }
}

fn router(app: App, guard: Guard) -> Router {
    let internal = Router::new()
        .merge(home::routes())
        .merge(new_game::routes())
        .merge(upload::routes())
        .merge(games::routes())
        .merge(pocket::routes())
        .merge(editor::routes());
    Router::new()
        .nest("/internal", internal.with_state(Arc::new(app)))
        .fallback(assets::serve)
        .method_not_allowed_fallback(async || {
            Failure::new(StatusCode::METHOD_NOT_ALLOWED, "this address does not take that method")
        })
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit))
}

/// This machine's addresses on its networks, with those of a home network first.
fn lan_addresses() -> io::Result<Vec<Ipv4Addr>> {
    let mut addresses: Vec<_> = (if_addrs::get_if_addrs()?.iter())
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some(ip),
            _ => None,
        })
        .collect();
    addresses.sort_by_key(|&ip| (!ip.is_private(), !matches!(ip.octets(), [192, 168, ..]), ip));
    addresses.dedup();
    Ok(addresses)
}

/// A number that nobody can guess.
fn secret() -> io::Result<u64> {
    getrandom::u64().map_err(|error| io::Error::other(error.to_string()))
}
