//! The choice of engine.

use crate::UnknownName;
use crate::vector::Cpu;

/// A way to solve maps. All engines give the same answers.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Default,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = UnknownName, parse_err_fn = unknown_engine)]
pub enum Engine {
    /// The fastest engine that this CPU has.
    #[default]
    Auto,
    /// Plain retrograde analysis: slow, and easy to trust.
    Reference,
    /// Bitboards in 128-bit vectors, on any CPU.
    Portable,
    /// Bitboards in 256-bit vectors, on x86-64.
    Avx2,
    /// Bitboards in 512-bit vectors, on x86-64.
    Avx512,
}

impl Engine {
    /// Every engine, whether or not this CPU has it.
    pub const ALL: &[Engine] =
        &[Engine::Auto, Engine::Reference, Engine::Portable, Engine::Avx2, Engine::Avx512];

    /// The engines that this CPU has, slowest first, without `Auto`.
    pub fn available() -> impl Iterator<Item = Engine> {
        let is_available = |&engine: &Engine| engine == Engine::Reference || engine.cpu().is_some();
        Engine::ALL.iter().copied().filter(is_available)
    }

    /// The engine's name, as `Display` writes it and `FromStr` reads it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The engine that runs when this one is asked for.
    pub fn resolve(self) -> Result<Engine, UnavailableEngine> {
        let fits = |&engine: &Engine| self == Engine::Auto || self == engine;
        Engine::available().filter(fits).last().ok_or(UnavailableEngine(self))
    }

    /// The engine's vectors. `None` if it is no vector engine, or this CPU lacks them.
    pub(crate) fn cpu(self) -> Option<Cpu> {
        match self {
            Engine::Auto | Engine::Reference => None,
            Engine::Portable => Some(Cpu::PORTABLE),
            Engine::Avx2 => Cpu::avx2(),
            Engine::Avx512 => Cpu::avx512(),
        }
    }
}

fn unknown_engine(text: &str) -> UnknownName {
    UnknownName::new("engine", text, Engine::ALL)
}

/// This CPU lacks the instructions that an engine needs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "this CPU cannot run the {0} engine; it has {list}",
    list = Engine::available().map(Engine::name).collect::<Vec<_>>().join(", ")
)]
pub struct UnavailableEngine(Engine);
