//! What `play` refuses before it serves anything. `scripts/check_play.py` tests the page.

use std::net::TcpListener;

use crate::support::Folder;

#[test]
fn bad_input_ends_the_command_before_it_prints_an_address() {
    let folder = Folder::new();
    folder.write("one.txt", "3 1\nAQE\n");
    folder.write("bad.txt", "3 1\nAQE\n3 1\nQQE\n");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = format!("--port {}", taken.local_addr().unwrap().port());
    for (arguments, message) in [
        ("absent.txt", "absent.txt"),
        ("bad.txt", "bad.txt:4:2"),
        ("one.txt --index 1", "there is no map 1: the input has 1 map"),
        ("-- ./absent", "absent"),
        (&port, "choose another with --port"),
    ] {
        folder.run(&format!("play --no-open {arguments}")).fails(2, message);
    }
}
