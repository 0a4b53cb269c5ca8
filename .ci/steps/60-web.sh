# Builds the page, lints it, and drives it in headless Chromium beside the command.
source .ci/toolchain.sh

cargo build --release --locked -p minpush-cli
command -v chromium >/dev/null || need_packages chromium fonts-dejavu-core
need_target wasm32-unknown-unknown

cd web
npm ci
npm run build
npm run lint
npm test
