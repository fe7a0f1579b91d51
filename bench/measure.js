'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const ROUNDS = Number(process.env.ROUNDS ?? 11);
const ROUND_MS = 30;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'changeledger-bench-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {number[]} values */
const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/**
 * Milliseconds a call, over one round. The clock is read between ever longer batches.
 * @param {() => unknown} call
 */
async function round(call) {
  const start = performance.now();
  let calls = 0;
  for (let batch = 1; performance.now() - start < ROUND_MS; batch = Math.ceil(batch * 1.3)) {
    for (let index = 0; index < batch; index++) {
      const result = call();
      if (result instanceof Promise) await result;
    }
    calls += batch;
  }
  return (performance.now() - start) / calls;
}

/**
 * Each side's median over rounds that alternate, so that a slow spell of the machine hits both.
 * @type {(...sides: Array<() => number | Promise<number>>) => Promise<number[]>}
 */
async function alternate(...sides) {
  /** @type {number[][]} */
  const times = sides.map(() => []);
  for (let count = 0; count < ROUNDS; count++)
    for (const [index, side] of sides.entries()) times[index].push(await side());
  return times.map(median);
}

/**
 * V8 collects in a task, so the garbage of one side's parsed file would be collected while the other
 * side awaits, and be timed as its work. This collects it first, and lets the sweepers finish.
 * @param {() => unknown} call
 */
async function roundOnCleanHeap(call) {
  /** @type {NodeJS.GCFunction} */ (globalThis.gc)();
  await sleep(50);
  return round(call);
}

/** @type {(...calls: Array<() => unknown>) => Promise<number[]>} */
const time = (...calls) => alternate(...calls.map((call) => () => round(call)));

/** @param {() => unknown} call */
async function wallTime(call) {
  const start = performance.now();
  await call();
  return performance.now() - start;
}

/**
 * How many times faster ours is, once both are seen to give the same answer.
 * @type {(theirs: () => unknown, ours: () => unknown) => Promise<number>}
 */
async function speedUp(theirs, ours) {
  const answer = ours();
  const measure = answer instanceof Promise ? roundOnCleanHeap : round;
  assert.ok(JSON.stringify(await answer) === JSON.stringify(await theirs()), 'the answers differ');
  const [theirTime, ourTime] = await alternate(
    () => measure(theirs),
    () => measure(ours),
  );
  return theirTime / ourTime;
}

/**
 * Runs a job of `bench/job.js` in a fresh process.
 * @type {(...args: string[]) => { ms: number, peak: number, kept: number }}
 */
const fresh = (...args) =>
  JSON.parse(
    execFileSync(process.execPath, ['--expose-gc', path.join(__dirname, 'job.js'), ...args], {
      encoding: 'utf8',
    }),
  );

/** @param {number} ms */
function duration(ms) {
  const [scale, unit] = ms >= 1 ? [1, 'ms'] : ms >= 1e-3 ? [1e3, 'µs'] : [1e6, 'ns'];
  return `${Number((ms * scale).toPrecision(2))} ${unit}`;
}

/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

/**
 * Prints a Markdown table, with numbers as ratios.
 * @type {(header: string[], rows: Array<Array<string | number>>) => void}
 */
function table(header, rows) {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'number' ? `${cell.toFixed(cell < 2 ? 2 : 1)}×` : cell)),
  );
  console.log(
    `\n${[header, header.map(() => '---'), ...cells].map((row) => `| ${row.join(' | ')} |`).join('\n')}`,
  );
}

module.exports = {
  folder,
  geometricMean,
  alternate,
  time,
  wallTime,
  speedUp,
  fresh,
  duration,
  megabytes,
  table,
};
