//! The files in `web/` are embedded, and Cargo would not otherwise notice a new one.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
