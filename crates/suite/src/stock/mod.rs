//! The stock: hard maps that were bred for what they cover, and the means to breed and vary them.

#[cfg(test)]
mod breed;
pub(crate) mod herd;
pub(crate) mod reshape;
pub(crate) mod shelf;
pub(crate) mod sketch;
pub(crate) mod sources;
pub(crate) mod starts;
pub(crate) mod vary;
