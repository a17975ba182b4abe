//! The size of a board.

use std::{fmt, str::FromStr};

/// A board's width and height, each from 1 to [`Size::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// Why a [`Size`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// A side is 0 or over 30.
    #[error("width and height must each be from 1 to 30")]
    OutOfRange,
    /// The text is no size.
    #[error("a size is WxH, as in 30x20, or one number for a square")]
    Malformed,
}

impl Size {
    /// The longest side that the problem allows.
    pub const MAX_SIDE: usize = 30;
    /// 30×30.
    pub const MAX: Size = Size { width: 30, height: 30 };

    /// A board of this many columns and rows.
    #[inline]
    pub fn new(width: usize, height: usize) -> Result<Size, SizeError> {
        let allowed = 1..=Size::MAX_SIDE;
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(Size { width: width as u8, height: height as u8 })
        } else {
            Err(SizeError::OutOfRange)
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// Whether this size is neither wider nor higher than `other`.
    pub fn fits_in(self, other: Size) -> bool {
        self.width() <= other.width() && self.height() <= other.height()
    }

    /// The number of cells.
    #[inline]
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    pub(crate) fn transposed(self) -> Size {
        Size { width: self.height, height: self.width }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let side = |text: &str| {
            text.trim().parse().map_err(|error: std::num::ParseIntError| match error.kind() {
                std::num::IntErrorKind::PosOverflow => SizeError::OutOfRange,
                _ => SizeError::Malformed,
            })
        };
        let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        Size::new(side(width)?, side(height)?)
    }
}
