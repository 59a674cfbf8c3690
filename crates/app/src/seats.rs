//! A game on several devices. Each has a link, whose secret key says which seat it is.

use http::StatusCode;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::App;
use crate::call::Call;
use crate::failure::{Failure, Result};
use crate::game::{HUMAN, Seat};
use crate::session::Session;
use engine::scenario::{PerSide, SideId};

/// How other devices reach the application.
pub struct Network {
    /// As in `http://192.168.1.4:1815`.
    pub origin: String,
    /// Draws the QR code of an address, as SVG.
    pub code: fn(&str) -> Option<String>,
}

/// A game's keys, as its store keeps them. Later versions must read this.
#[derive(Serialize, Deserialize)]
struct Keys {
    sides: PerSide<String>,
    watchers: String,
}

/// The way to one seat.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(export))]
pub(crate) struct Invitation {
    /// There is none for watchers.
    side: Option<u8>,
    /// Its address on whichever host the page came from.
    path: String,
    /// Its address for other devices, and the QR code of that, if they can connect.
    address: Option<String>,
    code: Option<String>,
}

impl App {
    /// Gives `work` the sole use of the game that `call` names, with the seat that it comes from.
    pub(crate) fn at_table<T>(
        &self,
        call: &Call,
        work: impl FnOnce(&mut Session, Seat) -> Result<T>,
    ) -> Result<T> {
        let seat = match (&call.key, keys(self, call.id())?) {
            (None, None) => Seat::All,
            (None, Some(_)) => Seat::Host,
            (Some(key), keys) => keys.and_then(|it| it.seat(key)).ok_or_else(|| {
                let reason =
                    "this link opens no seat; ask for a new one from whoever runs the game";
                Failure::new(StatusCode::FORBIDDEN, reason)
            })?,
        };
        self.with_game(call.id(), |session| work(session, seat))
    }
}

impl Keys {
    fn seat(&self, key: &str) -> Option<Seat> {
        let side = SideId::BOTH.into_iter().find(|&side| is_same(key, &self.sides[side]));
        side.map(Seat::Side).or(is_same(key, &self.watchers).then_some(Seat::Watcher))
    }
}

pub(crate) fn check_network(app: &App) -> Result<()> {
    let reason = "other devices can join only under `sabretache play --lan`";
    app.network.as_ref().map(drop).ok_or_else(|| Failure::refused(reason))
}

/// Gives a game its seats, unless it has them.
pub(crate) fn deal(app: &App, id: &str) -> Result<()> {
    check_network(app)?;
    let key = || format!("{:016x}{:016x}", (app.secret)(), (app.secret)());
    app.with_game(id, |_| match keys(app, id)? {
        Some(_) => Ok(()),
        None => {
            let keys = Keys { sides: PerSide::from_fn(|_| key()), watchers: key() };
            Ok(app.store.set_seats(id, serde_json::to_string(&keys).ok().as_deref())?)
        }
    })
}

/// Brings a game back to one screen. Its links then open nothing.
pub(crate) fn withdraw(app: &App, id: &str) -> Result<()> {
    Ok(app.store.set_seats(id, None)?)
}

/// One for each side that a person plays, and one for watchers. An unseated game has none.
pub(crate) fn invitations(app: &App, id: &str) -> Result<Vec<Invitation>> {
    let Some(keys) = keys(app, id)? else { return Ok(Vec::new()) };
    let players = app.with_game(id, |it| Ok(it.game().record().provenance().generals.clone()))?;
    let invite = |side: Option<SideId>| {
        let key = side.map_or(&keys.watchers, |side| &keys.sides[side]);
        let game = utf8_percent_encode(id, NON_ALPHANUMERIC).to_string().replace("%2D", "-");
        let path = format!("/table.html?game={game}&seat={key}");
        let address = app.network.as_ref().map(|it| [it.origin.as_str(), &path].concat());
        let code = app.network.as_ref().zip(address.as_ref()).and_then(|(it, to)| (it.code)(to));
        Invitation { side: side.map(|it| it as u8), path, address, code }
    };
    let sides = SideId::BOTH.into_iter().filter(|&side| players[side] == HUMAN);
    Ok(sides.map(Some).chain([None]).map(invite).collect())
}

/// Keys that cannot be read count as none, so that the game can be given new ones.
fn keys(app: &App, id: &str) -> Result<Option<Keys>> {
    Ok(app.store.seats(id)?.and_then(|text| serde_json::from_str(&text).ok()))
}

/// Compares in a time that does not tell how much of a guess was right.
pub fn is_same(guess: &str, secret: &str) -> bool {
    let differences = guess.bytes().zip(secret.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
    guess.len() == secret.len() && std::hint::black_box(differences) == 0
}

#[cfg(test)]
mod tests;
