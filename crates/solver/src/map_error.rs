//! The ways in which cells can fail to make a map.

/// Why a [`Map`](crate::Map) or a [`Layout`](crate::Layout) could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum MapError {
    #[error("an open cell lies outside the board")]
    OffBoard,
    #[error("an exit lies in a wall")]
    ExitInWall,
    #[error("the map has no exit `E`")]
    NoExit,
    #[error("the map has no queen `Q`")]
    NoQueen,
    #[error("the map has no army `A`")]
    NoArmy,
    #[error("the map has two queens")]
    TwoQueens,
    #[error("the map has two armies")]
    TwoArmies,
    #[error("the queen and the army must start on two different floor cells")]
    BadStart,
}
