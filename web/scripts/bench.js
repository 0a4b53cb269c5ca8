// Prints the size of the download. Given level files, also solves them with the built page's worker
// and with the command on one thread, checks that they agree, and prints the times: those that
// the searches report, and those of the whole runs.
import { chromium } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { preview } from "vite";
import { COMMAND, launchOptions } from "./chromium.js";
import { downloadBytes } from "./size.js";

/** Runs in the page. The time includes reading the files, and a message each way for each level. */
async function solveInWorker({ assets, texts, objective }) {
  const address = (pattern) => `assets/${assets.find((name) => pattern.test(name))}`;
  const worker = new Worker(address(/^worker/));
  worker.postMessage({ module: await WebAssembly.compileStreaming(fetch(address(/\.wasm$/))) });
  const callEach = (task, argumentLists) =>
    new Promise((resolve, reject) => {
      const results = [];
      worker.onmessage = ({ data }) => {
        if (data.error) reject(new Error(data.error));
        else if (data.result && results.push(data.result) === argumentLists.length) resolve(results);
      };
      for (const args of argumentLists) worker.postMessage({ task, args });
    });
  const started = performance.now();
  const files = await callEach(
    "read",
    texts.map((text) => [new TextEncoder().encode(text), "", 1e6]),
  );
  const boards = files.flatMap((file) => file.entries.map((entry) => entry.board));
  const outcomes = await callEach(
    "solve",
    boards.map((board) => [board, objective, 60, 1000]),
  );
  const seconds = (performance.now() - started) / 1000;
  worker.terminate();
  const results = outcomes.map(({ status, best, seconds }) => ({
    status,
    solution: best?.lurd ?? null,
    seconds,
  }));
  return { seconds, results };
}

function solveWithCommand(files, objective) {
  const started = performance.now();
  const flags = ["--objective", objective, "--threads", "1", "--format", "json"];
  const { stdout, error } = spawnSync(COMMAND, ["solve", ...files, ...flags], { maxBuffer: 1 << 30 });
  if (error) throw error;
  const seconds = (performance.now() - started) / 1000;
  return { seconds, results: `${stdout}`.trim().split("\n").map(JSON.parse) };
}

const answers = ({ results }) => results.map(({ status, solution }) => `${status} ${solution}`);
const searching = ({ results }) => results.reduce((sum, { seconds }) => sum + seconds, 0);

function printTimes(name, command, page) {
  const ratio = `${(command / page).toFixed(2)} of the command's speed`;
  console.log(`  ${name}: command ${command.toFixed(2)} s, page ${page.toFixed(2)} s: ${ratio}`);
}

console.log(`download: ${Math.round(downloadBytes() / 1000)} kB with gzip`);
const files = process.argv.slice(2).map((file) => resolve(process.env.INIT_CWD ?? ".", file));
if (files.length) {
  const server = await preview();
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    await page.getByText("This position can be solved").waitFor();
    const [assets, texts] = [readdirSync("dist/assets"), files.map((file) => readFileSync(file, "utf8"))];
    for (const objective of ["pushes", "moves"]) {
      const command = solveWithCommand(files, objective);
      const worker = await page.evaluate(solveInWorker, { assets, texts, objective });
      const found = answers(worker);
      const differ = answers(command).filter((answer, index) => answer !== found[index]).length;
      console.log(`${objective}: ${found.length} levels, ${differ} differ`);
      printTimes("searching", searching(command), searching(worker));
      printTimes("whole run", command.seconds, worker.seconds);
      if (differ) process.exitCode = 1;
    }
  } finally {
    await browser.close();
    await server.close();
  }
}
