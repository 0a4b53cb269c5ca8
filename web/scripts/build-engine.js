// Builds crates/minpush-web into wasm/. Installs the matching wasm-bindgen under target/ if need be.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const root = fileURLToPath(new URL("../..", import.meta.url));
const targetFolder = process.env.CARGO_TARGET_DIR ?? join(root, "target");

function run(command, args, env = {}) {
  execFileSync(command, args, { cwd: root, stdio: "inherit", env: { ...process.env, ...env } });
}

function wasmBindgen() {
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const [, version] = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock);
  const tools = join(root, "target", "tools");
  const own = join(tools, "bin", "wasm-bindgen");
  const matches = (command) => `${spawnSync(command, ["--version"]).stdout}`.split(/\s/)[1] === version;
  const found = ["wasm-bindgen", own].find(matches);
  if (found) return found;
  const which = ["wasm-bindgen-cli", "--version", version, "--bin", "wasm-bindgen"];
  run("cargo", ["install", ...which, "--debug", "--root", tools]);
  return own;
}

try {
  run("cargo", ["build", "--profile", "web", "--locked", "-p", "minpush-web", "--target", TARGET], {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
  });
} catch {
  console.error(`\nThe page needs Rust with its WebAssembly target: rustup target add ${TARGET}`);
  process.exit(1);
}
const module = join(targetFolder, TARGET, "web", "minpush_web.wasm");
const flags = ["--target", "web", "--remove-name-section", "--omit-default-module-path"];
run(wasmBindgen(), [module, ...flags, "--out-dir", join(root, "web", "wasm")]);
