//! A plain client, which can also send what no browser would.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use maltius_play::{Server, Session};
use serde_json::Value;

pub const FORK: &str = "4 3 E..Q .#E. .AEE";

pub struct Client {
    pub server: Server,
    pub session: Arc<Session>,
    pub socket: SocketAddr,
    pub token: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Client {
    pub fn of(session: Session) -> Client {
        let session = Arc::new(session);
        let server = Server::start(session.clone(), 0).unwrap();
        let parts: Vec<_> = server.address().split('/').map(String::from).collect();
        Client { server, session, socket: parts[2].parse().unwrap(), token: parts[3].clone() }
    }

    /// Sends a request line with its headers, and then the body.
    pub fn send(&self, head: &str, body: &str) -> Response {
        let mut stream = TcpStream::connect(self.socket).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        // A server that refuses a request may hang up before it has all of it.
        let _ = stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes());
        let mut bytes = Vec::new();
        let _ = stream.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").expect("a response");
        Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn get(&self, path: &str) -> Response {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", self.socket), "")
    }

    /// The start of a request that asks a question.
    pub fn post_head(&self, name: &str) -> String {
        format!("POST /{}/api/{name} HTTP/1.1\r\nHost: {}", self.token, self.socket)
    }

    pub fn post(&self, name: &str, body: &str) -> Response {
        self.send(&format!("{}\r\nContent-Length: {}", self.post_head(name), body.len()), body)
    }

    pub fn ask(&self, name: &str, question: Value) -> Value {
        let response = self.post(name, &question.to_string());
        assert_eq!(response.status, 200, "{}", response.body);
        serde_json::from_str(&response.body).unwrap()
    }

    /// The reason why a question is refused.
    pub fn refusal(&self, name: &str, question: Value) -> String {
        let response = self.post(name, &question.to_string());
        assert_eq!(response.status, 400, "{}", response.body);
        response.body
    }
}

/// One field of each item of a list.
pub fn column(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[name].clone()).collect()
}
