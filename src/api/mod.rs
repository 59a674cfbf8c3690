//! The types that the library exports.
//!
//! Each stands in front of one of the inner crates', so that those are free to change and nothing
//! of them is promised by accident. Add little here: it stays for ever.

pub mod choice;
pub mod commander;
pub mod comparison;
pub mod game;
pub mod general;
pub mod measure;
pub mod odds;
pub mod problem;
pub mod record;
pub mod rules;
pub mod scenario;
pub mod simulation;
pub mod unit;
pub mod view;

/// Declares an enum with the same variants as an inner one, and private conversions to and from it.
macro_rules! facade {
    (
        $(#[$meta:meta])*
        pub enum $name:ident for $inner:ty { $($(#[$doc:meta])* $variant:ident,)* }
    ) => {
        $(#[$meta])*
        pub enum $name {
            $($(#[$doc])* $variant,)*
        }

        impl $crate::api::Facade for $name {
            type Inner = $inner;

            fn of(inner: $inner) -> Self {
                match inner {
                    $(<$inner>::$variant => Self::$variant,)*
                }
            }

            fn inner(self) -> $inner {
                match self {
                    $(Self::$variant => <$inner>::$variant,)*
                }
            }
        }
    };
}
use facade;

/// Has each of these facades display as the word that a file has for it.
macro_rules! displayed {
    ($($name:ident),*) => {$(
        /// Its word in a scenario, a rules file or a record.
        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.inner(), formatter)
            }
        }
    )*};
}
use displayed;

/// As `From`, which would be public and so would promise the inner type.
trait Facade {
    type Inner;

    fn of(inner: Self::Inner) -> Self;

    fn inner(self) -> Self::Inner;
}
