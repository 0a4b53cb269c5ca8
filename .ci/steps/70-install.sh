# The commands install from a git URL and run outside the checkout, and the packaged crates compile.
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=$scratch/target

.ci/notices.py | diff - THIRD-PARTY-NOTICES.txt || { echo "run: .ci/notices.py > THIRD-PARTY-NOTICES.txt"; exit 1; }
cargo package -p minpush -p minpush-cli -p minpush-check --locked --no-verify
cd "$scratch"

cargo install --debug --locked --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)" \
    --root from-git minpush-cli minpush-check
[[ $(from-git/bin/minpush solve --format count --proof proofs <"$checkout/levels/examples.json" | xargs) == "3 -1 5 -1" ]]
from-git/bin/minpush-check proofs/*

for name in minpush minpush-cli minpush-check; do
    mkdir "$name"
    tar -xzf target/package/"$name"-[0-9]*.crate -C "$name" --strip-components 1
    readme=$(sed -n 's/^readme = "\(.*\)"/\1/p' "$name/Cargo.toml")
    [[ -s $name/LICENSE-MIT && -s $name/LICENSE-APACHE && -f $name/$readme ]]
    grep -q '^description = ' "$name/Cargo.toml"
done
[[ -s minpush-cli/THIRD-PARTY-NOTICES.txt && -s minpush-check/THIRD-PARTY-NOTICES.txt ]]
# The other two are not taken from a registry, but from their own packages.
cargo check --manifest-path minpush-cli/Cargo.toml \
    --config "patch.crates-io.minpush.path='$scratch/minpush'" \
    --config "patch.crates-io.minpush-check.path='$scratch/minpush-check'"
cargo check --manifest-path minpush-check/Cargo.toml
