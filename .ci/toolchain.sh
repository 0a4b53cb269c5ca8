# Helpers for the steps, which source this file.

# Installs those of these Debian packages that are missing.
need_packages() {
    if ! dpkg-query --status "$@" >/dev/null 2>&1; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
    fi
}

# Makes `cargo` able to build for a target: by rustup, or else by conda-forge's Rust.
need_target() {
    local version=1.94.0 prefix=${MINPUSH_CROSS_RUST:-$PWD/target/cross-rust}
    if [[ ! -d $prefix ]] && rustup target add "$1" 2>/dev/null; then
        return
    fi
    if [[ ! -d $prefix/lib/rustlib/$1 ]]; then
        micromamba create -y -q -p "$prefix" -c conda-forge "rust=$version" \
            "rust-std-wasm32-unknown-unknown=$version" "rust-std-aarch64-unknown-linux-gnu=$version"
    fi
    # What another compiler builds must not replace the main one's work.
    export PATH=$prefix/bin:$PATH CARGO_TARGET_DIR=$PWD/target/cross
}
