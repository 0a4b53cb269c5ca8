# The README's test command, then the formatter and the linter.
.ci/manual.py rust
cargo fmt --all --check
# The rules are declared by a macro, where cargo does not look for modules.
rustfmt --edition 2024 --check crates/minpush/src/search/prune/*.rs
cargo clippy --workspace --all-targets --locked -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc -p minpush --no-deps --locked
