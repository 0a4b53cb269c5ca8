# The README's test command, then the formatter and the linter.
cargo test --locked
cargo fmt --all --check
cargo clippy --workspace --all-targets --locked -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc -p minpush --no-deps --locked
