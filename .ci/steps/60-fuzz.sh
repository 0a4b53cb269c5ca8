# A short, seeded run of each fuzzer. fuzz/run without arguments runs longer.
command -v cargo-fuzz >/dev/null || cargo install cargo-fuzz --debug --locked
cargo fmt --manifest-path fuzz/Cargo.toml --check
cargo clippy --manifest-path fuzz/Cargo.toml -- -D warnings
CARGO_PROFILE_DEV_DEBUG=false FUZZ_BUILD=--dev fuzz/run -runs=2000 -max_total_time=40 -seed=1
