//! Where the exits may lie.

use maltius_solver::{Cells, Size, UnknownName};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// Where the exits may lie.
// The discriminants go into the key of each map's random stream, so they never change.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = ExitsOn::unknown)]
pub enum ExitsOn {
    /// On any open cell.
    #[default]
    Anywhere = 0,
    /// In the first or last row or column.
    Border = 1,
}

impl ExitsOn {
    /// Every choice.
    pub const ALL: &[ExitsOn] = ExitsOn::VARIANTS;

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The cells of a board on which an exit may lie.
    pub fn cells(self, size: Size) -> Cells {
        let (whole_row, ends) = ((1 << size.width()) - 1, 1 | 1 << (size.width() - 1));
        let is_whole = |y| self == ExitsOn::Anywhere || y == 0 || y + 1 == size.height();
        Cells::from_rows((0..size.height()).map(|y| if is_whole(y) { whole_row } else { ends }))
    }

    fn unknown(text: &str) -> UnknownName {
        UnknownName::new("place for exits", text, ExitsOn::ALL)
    }
}
