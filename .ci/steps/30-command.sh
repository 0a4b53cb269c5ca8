# The manual's commands. Then the command's answers on public level sets, replayed and checked by an independent judge, and a sample
# of certificates.
.ci/manual.py command
cargo build --release --locked
minpush=target/release/minpush

# The library must also build without the XML and gzip readers.
cargo check -p minpush --no-default-features --locked

if [[ ! -d ../shared ]]; then
    echo "skipped: the judge and its level sets are in ../shared"
    exit
fi

judge() {
    local levels=../shared/levels/$1 count=$2 results status=0
    shift 2
    results=$("$minpush" solve "$levels" --format json "$@") || status=$?
    # Status 1 only says that a limit cut some level short.
    [[ $status -le 1 && $(wc -l <<<"$results") -eq $count ]]
    echo -n "$levels $*: "
    python3 ../shared/tools/judge.py check "$levels" <<<"$results"
}

for objective in pushes moves pushes-moves moves-pushes any; do
    judge Boxoban_hard.txt 1000 --objective "$objective"
    judge Microban.txt 155 --objective "$objective" --time-limit 1
done
judge SokEvo.xsb 107 --time-limit 0.5
judge XSokoban.xsb 90 --time-limit 0.5
judge XSokoban.xsb 90 --objective any --time-limit 0.5

# Certificates, of proofs and of bounds at a limit.
proofs=$(mktemp -d)
trap 'rm -rf "$proofs"' EXIT
certify() {
    "$minpush" solve "../shared/levels/$1" --format count --proof "$proofs" "${@:2}" >/dev/null || [[ $? -eq 1 ]]
}
for objective in pushes moves pushes-moves moves-pushes; do
    certify Boxoban_hard.txt --level 1-100 --objective "$objective"
done
certify Microban.txt --node-limit 20000
certify XSokoban.xsb --node-limit 20000
[[ $(target/release/minpush-check "$proofs"/* | grep -c '"valid":true') -eq $((400 + 155 + 90)) ]]
