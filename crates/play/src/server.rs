//! The HTTP server, and the checks that every request must pass.

use std::io::{self, Read};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use oxhttp::model::header::{self, HeaderValue};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};

use crate::{Session, api, assets};

/// The most bytes in the body of a request. The HTTP library allows 8 KiB for the headers.
pub const MOST_BODY_BYTES: u64 = 256 << 10;

/// These headers keep the page from loading anything foreign, and from giving its token away.
const SAFETY_HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

const TEXT: &str = "text/plain; charset=utf-8";

/// A server on the loopback address. It runs until the process ends.
pub struct Server {
    socket: SocketAddr,
    site: Arc<Site>,
}

struct Site {
    session: Arc<Session>,
    /// Every path starts with this secret.
    token: String,
    /// This second secret leads to the first, but only once.
    one_time_token: String,
    is_one_time_token_used: AtomicBool,
}

type Refusal = (StatusCode, String);

impl Server {
    /// Starts to serve the page. Port 0 stands for any free port.
    pub fn start(session: Arc<Session>, port: u16) -> io::Result<Server> {
        // The library cannot say which port it was given, so a free one is found first.
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
        let site = Arc::new(Site {
            session,
            token: secret()?,
            one_time_token: secret()?,
            is_one_time_token_used: AtomicBool::new(false),
        });
        let served = site.clone();
        oxhttp::Server::new(move |request| served.respond(request)).bind(socket).spawn()?;
        Ok(Server { socket, site })
    }

    /// The page's address, with its token.
    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.socket, self.site.token)
    }

    /// An address that leads to the page only once. Give this one to a browser on its command line,
    /// which other users of the machine can read.
    pub fn one_time_address(&self) -> String {
        format!("http://{}/{}/", self.socket, self.site.one_time_token)
    }
}

impl Site {
    fn respond(&self, request: &mut Request<Body>) -> Response<Body> {
        self.route(request).unwrap_or_else(|(status, reason)| {
            // The library would otherwise read the rest of the body, however long that is.
            if request.body().len() != Some(0) {
                *request.body_mut() = Body::empty();
                request.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
            }
            response(status, TEXT, reason)
        })
    }

    fn route(&self, request: &mut Request<Body>) -> Result<Response<Body>, Refusal> {
        let refuse = |status, reason: &str| Err((status, reason.into()));
        if !is_for_this_machine(request) {
            return refuse(StatusCode::FORBIDDEN, "This server answers only to 127.0.0.1.");
        }
        let path = request.uri().path().trim_start_matches('/').to_owned();
        let (token, name) = path.split_once('/').map_or((&path[..], None), |(a, b)| (a, Some(b)));
        if is_same_secret(token, &self.one_time_token)
            && !self.is_one_time_token_used.swap(true, Ordering::Relaxed)
        {
            return Ok(self.redirect());
        }
        if !is_same_secret(token, &self.token) {
            let reason = "Open the whole address that `maltius play` printed, with its token.";
            return refuse(StatusCode::FORBIDDEN, reason);
        }
        // The page's own addresses are relative, so its address must end with a slash.
        let Some(name) = name else { return Ok(self.redirect()) };
        let found = match (request.method(), name.strip_prefix("api/")) {
            (&Method::GET, None) => {
                assets::find(name).map(|(kind, text)| response(StatusCode::OK, kind, text))
            }
            (&Method::POST, Some(question)) => {
                api::answer(&self.session, question, &read_body(request)?).map(|it| match it {
                    Ok(json) => response(StatusCode::OK, "application/json", json),
                    Err(reason) => response(StatusCode::BAD_REQUEST, TEXT, reason),
                })
            }
            _ => None,
        };
        found.map_or_else(|| refuse(StatusCode::NOT_FOUND, "There is no such page."), Ok)
    }

    fn redirect(&self) -> Response<Body> {
        let mut response = response(StatusCode::SEE_OTHER, TEXT, "");
        let location = format!("/{}/", self.token).try_into().expect("a token is plain ASCII");
        response.headers_mut().insert(header::LOCATION, location);
        response
    }
}

/// A foreign site can point its own name at the loopback address, but its requests then carry that
/// name. Any port is accepted, because a tunnel may change it.
fn is_for_this_machine(request: &Request<Body>) -> bool {
    let is_local = |name: &str| name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    host.and_then(|host| host.split(':').next()).is_some_and(is_local)
        && request.uri().host().is_some_and(is_local)
}

fn read_body(request: &mut Request<Body>) -> Result<Vec<u8>, Refusal> {
    let too_large = || {
        let reason = format!("A request may hold at most {} KiB.", MOST_BODY_BYTES >> 10);
        Err((StatusCode::PAYLOAD_TOO_LARGE, reason))
    };
    if request.body().len() > Some(MOST_BODY_BYTES) {
        return too_large();
    }
    let mut body = Vec::new();
    match request.body_mut().take(MOST_BODY_BYTES + 1).read_to_end(&mut body) {
        Ok(len) if len as u64 > MOST_BODY_BYTES => too_large(),
        Ok(_) => Ok(body),
        Err(error) => Err((StatusCode::BAD_REQUEST, error.to_string())),
    }
}

fn response(status: StatusCode, kind: &str, body: impl Into<Body>) -> Response<Body> {
    let start = Response::builder().status(status).header(header::CONTENT_TYPE, kind);
    let builder = SAFETY_HEADERS.iter().fold(start, |it, (name, value)| it.header(*name, *value));
    builder.body(body.into()).expect("the headers are constant and valid")
}

fn secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// Compares every byte, so that the time taken does not show how much of a guess is right.
fn is_same_secret(guess: &str, secret: &str) -> bool {
    let differences = guess.bytes().zip(secret.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
    guess.len() == secret.len() && differences == 0
}
