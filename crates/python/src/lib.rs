//! `maltius._native`: the libraries' calls, with their arguments and results converted for Python.
//! The package in `python/maltius` is the public face, and `_native.pyi` there has these types.

mod audit;
mod boards;
mod call;
mod columns;
mod errors;
mod flags;
mod map;
mod maps;
mod stress;
mod studies;
mod suite;
mod test_set;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::map::{NativeMap, all_starts};
    #[pymodule_export]
    use crate::maps::{NativeMaps, generate, read};
    #[pymodule_export]
    use crate::studies::{analyze, census, summarize};
    #[pymodule_export]
    use crate::values::{moves, values};
    #[pymodule_export]
    use crate::{audit::audit, stress::stress_function, suite::suite};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MISSING: i32 = crate::columns::MISSING;
}
