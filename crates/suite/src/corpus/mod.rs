//! The corpus, which is the built-in hard maps, and the code that evolves and varies them.

pub(crate) mod mutation;
pub(crate) mod population;
pub(crate) mod sources;
pub(crate) mod starts;
pub(crate) mod stored;
pub(crate) mod vary;

pub use mutation::mutated;
pub use population::Population;
pub use sources::any_hard_map;
pub use stored::{CORPUS, MAIN_MAPS, SPARE_MAPS, index};
