//! Writing a map.

use std::fmt;

use crate::Map;

/// The text of each run of eight cells, by its mask of open cells.
static OCTETS: [[u8; 8]; 256] = {
    let mut octets = [[b'#'; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        if (i / 8) >> (i % 8) & 1 == 1 {
            octets[i / 8][i % 8] = b'.';
        }
        i += 1;
    }
    octets
};

impl fmt::Display for Map {
    /// The line `W H` and the rows, each with a line end.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.size().width(), self.size().height());
        let mut text = [0; 32 * 32];
        for y in 0..height {
            // Each row writes 32 bytes, and the next one overwrites the excess.
            let row = &mut text[y * (width + 1)..][..32];
            for (chunk, octet) in row.chunks_mut(8).zip(self.layout.open.row(y).to_le_bytes()) {
                chunk.copy_from_slice(&OCTETS[usize::from(octet)]);
            }
            row[width] = b'\n';
        }
        for cell in self.layout.exits.iter().chain([self.queen, self.army]) {
            text[cell.y() * (width + 1) + cell.x()] = self.tile(cell).symbol() as u8;
        }
        writeln!(f, "{width} {height}")?;
        f.write_str(str::from_utf8(&text[..height * (width + 1)]).map_err(|_| fmt::Error)?)
    }
}
