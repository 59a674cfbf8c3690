//! `sabretache._native`, on which the Python package is built. `_native.pyi` gives its types.
//!
//! It only converts. Games, odds and records are the exports of the crate `sabretache`, and studies
//! are its commands.

mod actions;
mod choices;
mod cluster;
mod convert;
mod game;
mod observation;
mod record;
mod setup;
mod study;
mod view;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        actions::Menu,
        cluster::{Job, command},
        game::Game,
        record::Record,
        setup::{Setup, matchup},
        study::study,
        view::View,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const BUILD: &str = env!("SOURCE_HASH");
}
