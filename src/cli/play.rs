//! `sabretache play`

use std::fmt::Display;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::{env, fs};

use clap::Args;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::args::{self, RulesArgs};
use super::{Error, Out, Result, console};
use crate::disk::{self, Battlefield, GameFolder};
use crate::server::{Server, secret};
use app::{App, Offer};
use engine::rules::Rules;
use engine::scenario::Scenario;

const USUAL_PORT: u16 = 1815;

/// Play in the browser, or umpire a real table from a phone
#[derive(Args)]
pub(super) struct Play {
    /// A scenario to offer first, or a record to go on from; the file is never changed
    #[arg(value_name = "SCENARIO or RECORD")]
    name: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesArgs,
    /// The port to listen on, or 0 for any that is free [default: 1815, or else any]
    #[arg(long, value_name = "P")]
    port: Option<u16>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// Let in other devices on the network, by an address with a secret token or by a seat's link
    #[arg(long)]
    lan: bool,
    /// Keep games in this folder [default: sabretache/games in your data folder]
    #[arg(long, value_name = "DIR")]
    games: Option<PathBuf>,
    /// Roll the dice of each new game from this seed [default: a secret one for each]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Play {
    pub fn run(self, out: &mut Out) -> Result {
        let layers = self.rules.layers()?;
        let name = self.name.as_deref();
        let field =
            name.map(|name| args::heeded(disk::load_battlefield(name, &layers))).transpose()?;
        if field.is_none() {
            args::heeded(Rules::load(&layers))?;
        }
        let (settings, layers) = layers.split(|key| {
            field.is_some() && (Scenario::has_path(key) || Rules::is_house_rule_path(key))
        });
        let server = self.bind()?;

        let folder = self.folder()?;
        let unkept = |error: &dyn Display| {
            Error::failed(format!("cannot keep games in `{}`: {error}", folder.display()))
        };
        let store = GameFolder::new(folder.clone()).map_err(|error| unkept(&error))?;
        let mut app = App::new(Box::new(store), layers, secret, self.seed);
        server.network().into_iter().for_each(|it| app.share(it));
        match name.zip(field.map(|field| field.value)) {
            Some((name, Battlefield::SetUp(scenario))) => app.offer(Offer {
                scenario,
                name: name.into(),
                settings,
                source: disk::scenario_source,
                // A pipe cannot be read twice.
                bytes: |name| name.is_file().then(|| fs::read(name).ok())?,
            }),
            Some((_, Battlefield::Fought(record))) => {
                app.adopt(*record).map_err(|error| unkept(&error))?
            }
            None => {}
        }

        let address = server.address();
        writeln!(out, "{address}")?;
        if self.lan {
            invite(&server.lan_addresses(), out)?;
        }
        out.flush()?;
        console::note(format_args!("Games are kept in {}. Ctrl-C stops.", folder.display()));
        if !self.no_open {
            // A browser in the terminal would not return until it was closed.
            std::thread::spawn(move || {
                if open::that(&address).is_err() {
                    console::note("No browser could be opened: visit the address above.");
                }
            });
        }
        server.run(app).map_err(|error| Error::failed(format!("the server has stopped: {error}")))
    }

    fn bind(&self) -> Result<Server> {
        let port = self.port.unwrap_or(USUAL_PORT);
        let server = match Server::bind(port, self.lan) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && self.port.is_none() => {
                Server::bind(0, self.lan)
            }
            server => server,
        };
        server.map_err(|error| {
            Error::failed(format!("cannot listen on port {port}: {error}; try `--port 0`"))
        })
    }

    fn folder(&self) -> Result<PathBuf> {
        let usual = || Some(data_folder()?.join("sabretache").join("games"));
        self.games.clone().or_else(usual).ok_or_else(|| {
            Error::usage("cannot find your data folder", "name a folder with `--games DIR`")
        })
    }
}

/// Where this system's programs keep a user's data.
fn data_folder() -> Option<PathBuf> {
    let named = |variable| env::var_os(variable).map(PathBuf::from).filter(|it| it.is_absolute());
    let home =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    named(if cfg!(windows) { "APPDATA" } else { "XDG_DATA_HOME" })
        .or_else(|| Some(env::home_dir()?.join(home)))
}

/// Prints the addresses for other devices, and a QR code of the first.
fn invite(addresses: &[String], out: &mut Out) -> Result {
    let Some(first) = addresses.first() else {
        console::note("This machine is on no network, so no other device can join.");
        return Ok(());
    };
    writeln!(out, "\nOn a phone on the same network, scan the code or open:")?;
    addresses.iter().try_for_each(|address| writeln!(out, "{address}"))?;
    let code = QrCode::new(first).map_err(|error| Error::failed(error.to_string()))?;
    // Most terminals are dark, so it is the light squares that are printed.
    let mut picture = code.render();
    writeln!(out, "\n{}", picture.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
}
