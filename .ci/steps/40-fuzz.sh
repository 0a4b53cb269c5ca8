# A short, seeded run of each fuzzer. fuzz/run without arguments runs longer.
command -v cargo-fuzz >/dev/null || cargo install cargo-fuzz --debug --locked
cargo fmt --manifest-path fuzz/Cargo.toml --check
cargo clippy --manifest-path fuzz/Cargo.toml -- -D warnings
fuzz/run -runs=30000 -seed=1
