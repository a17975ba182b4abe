//! What the server refuses.

use std::net::Ipv4Addr;
use std::sync::Arc;

use maltius_play::{MOST_BODY_BYTES, Server, Session};

use crate::client::Client;

#[test]
fn every_request_needs_the_token() {
    let (client, other) = (Client::of(Session::default()), Client::of(Session::default()));
    let token = &client.token;
    assert_eq!(token.len(), 32);
    let page = client.get(&format!("/{token}/"));
    assert!(page.status == 200 && page.body.contains("Queen's Case"));
    assert!(page.head.contains("default-src 'self'") && page.head.contains("no-referrer"));
    assert_eq!(client.get(&format!("/{token}/main.js")).status, 200);
    assert_eq!(client.get(&format!("/{token}")).status, 303);

    let starts = [
        "".into(),
        format!("/{}", &token[..31]),
        format!("/{token}0"),
        format!("/{}", other.token),
    ];
    for start in starts {
        let post =
            format!("POST {start}/api/status HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2");
        let [page, script] = ["", "main.js"].map(|name| client.get(&format!("{start}/{name}")));
        for response in [page, script, client.send(&post, "{}")] {
            assert_eq!(response.status, 403, "{start}");
            assert!(!response.head.contains(token) && !response.body.contains(token));
        }
    }
}

#[test]
fn the_address_for_the_browser_works_once() {
    let client = Client::of(Session::default());
    let address = client.server.one_time_address();
    assert!(!address.contains(&client.token));
    let path = format!("/{}/", address.split('/').nth(3).unwrap());
    assert!(client.get(&path).head.contains(&format!("location: /{}/", client.token)));
    assert_eq!(client.get(&path).status, 403);
}

#[test]
fn another_host_name_is_refused() {
    let client = Client::of(Session::default());
    let status = |start: &str, host: &str| {
        client.send(&format!("GET {start}/{}/ HTTP/1.1\r\nHost: {host}", client.token), "").status
    };
    for host in ["127.0.0.1", "localhost:9000", "LOCALHOST"] {
        assert_eq!(status("", host), 200, "{host}");
    }
    for host in
        ["other.test", "localhost.other.test", "127.0.0.1.test:80", "localhost:1@other.test"]
    {
        assert_eq!(status("", host), 403, "{host}");
    }
    assert_eq!(status("http://localhost", "other.test"), 403);
    assert_eq!(status("http://other.test", "localhost"), 403);
    assert_eq!(client.send(&format!("GET /{}/ HTTP/1.1", client.token), "").status, 400);
}

#[test]
fn a_request_has_a_size_limit() {
    let client = Client::of(Session::default());
    let head = client.post_head("status");
    let padded = |len: u64| " ".repeat(len as usize - 2) + "{}";
    assert_eq!(client.post("status", &padded(MOST_BODY_BYTES)).status, 200);
    assert_eq!(client.post("status", &padded(MOST_BODY_BYTES + 1)).status, 413);

    // The refusal does not wait for the body, whether or not its length is stated.
    assert_eq!(client.send(&format!("{head}\r\nContent-Length: 99999999999"), "").status, 413);
    let chunk = format!("{:x}\r\n{}", 1u64 << 30, padded(MOST_BODY_BYTES + 1));
    assert_eq!(client.send(&format!("{head}\r\nTransfer-Encoding: chunked"), &chunk).status, 413);

    assert_eq!(client.send(&format!("{head}\r\nPadding: {}", "x".repeat(9000)), "").status, 400);
}

#[test]
fn no_path_leads_to_a_file() {
    let client = Client::of(Session::default());
    for name in ["Cargo.toml", "../Cargo.toml", "%2e%2e/Cargo.toml", "assets/main.js", "api/status"]
    {
        assert_eq!(client.get(&format!("/{}/{name}", client.token)).status, 404, "{name}");
    }
}

#[test]
fn it_listens_on_the_loopback_address_only() {
    let client = Client::of(Session::default());
    assert_eq!(client.socket.ip(), Ipv4Addr::LOCALHOST);
    assert!(Server::start(Arc::default(), client.socket.port()).is_err());
    // Linux lists each listening socket with its address, in hexadecimal.
    #[cfg(all(target_os = "linux", target_endian = "little"))]
    {
        let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
        let listens =
            |ip| sockets.contains(&format!("{ip}:{:04X} 00000000:0000 0A", client.socket.port()));
        assert!(listens("0100007F") && !listens("00000000"));
    }
}
