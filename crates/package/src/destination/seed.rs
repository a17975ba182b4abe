//! Chooses the seed of a suite.

use std::ops::Range;

use super::error::SaveError;
use super::save::Destination;

/// A drawn seed has 15 digits, which is as many as a spreadsheet holds exactly.
const DRAWN: Range<u64> = 10u64.pow(14)..10u64.pow(15);

/// Earlier releases used this seed by default, so it is no secret.
const OLD_DEFAULT: u64 = 0;

/// The seed for a suite. Whoever knows it can make the same tests.
#[derive(Clone, Debug)]
pub struct Seed {
    /// The number for [`SuiteOptions::seed`](maltius_suite::SuiteOptions::seed).
    pub value: u64,
    /// A warning that the earlier seed was not kept. It is shown once the package is written.
    pub warning: Option<String>,
}

impl Seed {
    /// Takes the given seed, or else that of the earlier suite at the destination, or else one from
    /// the operating system. It fails if the earlier seed is needed and cannot be read.
    pub(crate) fn choose(
        given: Option<u64>,
        destination: Option<&Destination>,
    ) -> Result<Seed, SaveError> {
        let warning = match (given, destination.and_then(|it| it.earlier.as_ref())) {
            (Some(value), _) => return Ok(Seed { value, warning: None }),
            (None, None) => None,
            (None, Some((manifest, Err(cell)))) => {
                return Err(SaveError::LostSeed { manifest: manifest.clone(), cell: cell.clone() });
            }
            (None, Some((_, Ok(OLD_DEFAULT)))) => Some(format!(
                "the earlier suite had the seed {OLD_DEFAULT}, which is not secret, so these tests \
                 come from a new secret seed; the manifest records it"
            )),
            (None, Some((_, Ok(value)))) => return Ok(Seed { value: *value, warning: None }),
        };
        let random =
            getrandom::u64().map_err(|cause| SaveError::NoRandomness(cause.to_string()))?;
        Ok(Seed { value: DRAWN.start + random % (DRAWN.end - DRAWN.start), warning })
    }
}
