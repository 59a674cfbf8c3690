//! The HTTP server of `sabretache play`, which carries requests between the pages and the [`App`].

mod guard;
pub mod web;

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use app::{App, Failure, Network, Response};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode};
use hyper_util::rt::TokioIo;
use qrcode::QrCode;
use qrcode::render::svg;

use self::guard::Guard;

/// How long to wait when a connection cannot be taken, as when too many files are open.
const BACK_OFF: Duration = Duration::from_millis(100);

/// A port that is open, and those who may use it.
pub struct Server {
    listener: TcpListener,
    guard: Guard,
}

impl Server {
    /// Listens on loopback or, for `lan`, on every interface and for those who have the token.
    pub fn bind(port: u16, lan: bool) -> io::Result<Self> {
        let interface = if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let listener = TcpListener::bind((interface, port))?;
        let mut guard = Guard { port: listener.local_addr()?.port(), lan: Vec::new(), token: None };
        if lan {
            guard.lan = lan_addresses()?;
            guard.token = Some(format!("{:016x}{:016x}", secret(), secret()));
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

    /// How the links to a game's seats are made, if other devices are let in.
    pub fn network(&self) -> Option<Network> {
        let ip = self.guard.lan.first().copied().unwrap_or(Ipv4Addr::LOCALHOST);
        self.guard.token.is_some().then(|| Network {
            origin: format!("http://{}", SocketAddr::from((ip, self.guard.port))),
            code: |address| Some(QrCode::new(address).ok()?.render::<svg::Color>().build()),
        })
    }

    fn address_at(&self, ip: Ipv4Addr) -> String {
        let query = self.guard.token.as_ref().map(|token| format!("?token={token}"));
        format!("http://{}/{}", SocketAddr::from((ip, self.guard.port)), query.unwrap_or_default())
    }

    /// Answers requests until the program is stopped.
    pub fn run(self, app: App) -> io::Result<()> {
        let shared = Arc::new((self.guard, Arc::new(app)));
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                let Ok((stream, _)) = listener.accept().await else {
                    tokio::time::sleep(BACK_OFF).await;
                    continue;
                };
                let shared = shared.clone();
                tokio::spawn(async move {
                    let service = service_fn(async |request| {
                        let answer = answer(&shared.0, shared.1.clone(), request).await;
                        let response = guard::confine(answer.unwrap_or_else(Response::from));
                        Ok::<_, Infallible>(response.map(Full::<Bytes>::from))
                    });
                    // A connection that fails is of no concern to the others.
                    _ = http1::Builder::new().serve_connection(TokioIo::new(stream), service).await;
                });
            }
        })
    }
}

async fn answer(
    guard: &Guard,
    app: Arc<App>,
    request: Request<Incoming>,
) -> Result<Response, Failure> {
    let (head, body) = request.into_parts();
    if let Some(welcome) = guard.examine(&head)? {
        return Ok(welcome);
    } else if !head.uri.path().starts_with(App::PREFIX) {
        return web::serve(&head.method, head.uri.path());
    }
    let body = match Limited::new(body, App::most_bytes(head.uri.path())).collect().await {
        Ok(body) => body.to_bytes(),
        Err(error) if error.is::<LengthLimitError>() => {
            return Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, "the request is too large"));
        }
        Err(error) => return Err(Failure::malformed(error)),
    };
    // The app thinks and waits for the disk, so it runs off the thread that takes requests.
    let handle = move || app.handle(Request::from_parts(head, &body));
    tokio::task::spawn_blocking(handle).await.map_err(|_| {
        let reason = "sabretache has met a fault of its own; reload the page to go on";
        Failure::new(StatusCode::INTERNAL_SERVER_ERROR, reason)
    })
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
pub fn secret() -> u64 {
    getrandom::u64().expect("the system has a source of random numbers")
}
