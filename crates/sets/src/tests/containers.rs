//! Writing a list of files as each kind of container.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::{SimpleFileOptions, ZipWriter};

/// Each file's path and bytes. Bytes that start with `->` stand for a link to the rest.
pub type Files = Vec<(String, Vec<u8>)>;

pub fn files(files: &[(&str, &str)]) -> Files {
    files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().into())).collect()
}

fn link(bytes: &[u8]) -> Option<&str> {
    std::str::from_utf8(bytes.strip_prefix(b"->")?).ok()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(files: &Files) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        if let Some(target) = link(bytes) {
            archive.add_symlink(path, target, SimpleFileOptions::default()).unwrap();
        } else {
            archive.start_file(path, SimpleFileOptions::default()).unwrap();
            archive.write_all(bytes).unwrap();
        }
    }
    archive.finish().unwrap().into_inner()
}

pub fn tar(files: &Files) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        if let Some(target) = link(bytes) {
            header.set_entry_type(tar::EntryType::Symlink);
            header.set_size(0);
            archive.append_link(&mut header, path, target).unwrap();
        } else {
            header.set_size(bytes.len() as u64);
            archive.append_data(&mut header, path, &bytes[..]).unwrap();
        }
    }
    archive.into_inner().unwrap()
}

pub fn folder(root: &Path, files: &Files) -> PathBuf {
    for (path, bytes) in files {
        let path = root.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        match link(bytes) {
            #[cfg(unix)]
            Some(target) => std::os::unix::fs::symlink(target, path).unwrap(),
            _ => std::fs::write(path, bytes).unwrap(),
        }
    }
    root.into()
}

/// The files as a folder, a zip, a tar, a gzipped tar, and a zip inside a tar.
pub fn every_way(root: &Path, files: &Files) -> Vec<PathBuf> {
    let nested = tar(&vec![("inner.zip".into(), zip(files))]);
    let archives = [zip(files), tar(files), gzip(&tar(files)), nested];
    let mut paths = vec![folder(&root.join("folder"), files)];
    // The names tell nothing, so that only the bytes can.
    for (number, bytes) in archives.into_iter().enumerate() {
        paths.push(root.join(format!("archive{number}")));
        std::fs::write(&paths[number + 1], bytes).unwrap();
    }
    paths
}
