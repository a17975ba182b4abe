//! A client that names every public item of the release, under its released path and with its
//! released type. It checks by compiling. Add to it at each release, and never take from it.

#![allow(deprecated, clippy::type_complexity, clippy::unneeded_field_pattern)]

/// Compiles only if the type has these traits.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            check::<$type>()
        };
    };
}

/// Compiles only if the type has these public fields.
macro_rules! fields {
    ($type:ty { $($field:ident: $field_type:ty),+ }) => {
        $(const _: fn($type) -> $field_type = |it| it.$field;)+
    };
}

mod generator;
mod judge;
mod solver;
mod stats;
