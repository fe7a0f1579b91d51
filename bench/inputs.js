'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { folder } = require('./measure.js');

/** @type {(name: string) => any} the plain JavaScript that the tests also use, which has no types */
const support = (name) => require(`../__test__/support/${name}.cjs`);
const { WORKLOADS, seeded, workload } = support('workloads');

const SEED = Number(process.env.SEED ?? 1);

/** @type {<T>(items: T[], random: () => number) => T[]} */
const shuffled = (items, random) =>
  items
    .map((item) => ({ item, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);

/**
 * A workload's report, changed by `revise` as JSON.stringify's replacer, and saved as a file.
 * @type {(name: string, spec: object, revise?: (key: string, value: any) => unknown) => { file: string, options: any, inAnyOrder: any }}
 */
function input(name, spec, revise) {
  const { options } = workload(spec, SEED);
  const wasAccepted = new Set(options.accepted);
  const text = JSON.stringify(options.report, revise, 2);
  const file = path.join(folder, `${name}.json`);
  fs.writeFileSync(file, text);

  const report = JSON.parse(text);
  /** @type {Array<Array<{ subject: string }>>} */
  const [originals, observations] = [options.report.observations, report.observations];
  const accepted = observations
    .filter((_, index) => wasAccepted.has(originals[index].subject))
    .map(({ subject }) => subject);
  const inOrder = { ...options, report, accepted };
  return { file, options: inOrder, inAnyOrder: { ...inOrder, accepted: shuffled(accepted, seeded(SEED)) } };
}

/** @type {(field: string, change: (value: any) => unknown) => (key: string, value: any) => unknown} */
const each = (field, change) => (key, value) => (key === field ? change(value) : value);

const random = seeded(SEED + 1);
const OTHER = { subjects: 3000, changed: 0.6, added: 0.05, shapes: 200, regions: 6, accept: 0.8 };

/**
 * Gives each observation and region one of so many key orders.
 * @type {(orders: number) => (key: string, value: any) => unknown}
 */
const mixKeys = (orders) => (_, value) =>
  value?.verdict || value?.grade
    ? Object.fromEntries(shuffled(Object.entries(value), seeded(Math.floor(random() * orders))))
    : value;

/** @type {Record<string, Parameters<typeof input> extends [string, ...infer Rest] ? Rest : never>} */
const UNUSUAL = {
  '300-character ids': [OTHER, each('subject', (id) => `${id}/`.padEnd(300, 'viewport-1280/'))],
  'non-Latin ids': [OTHER, each('subject', (id) => id.replace('components-widget', 'компоненты/按钮'))],
  'ids that end alike': [OTHER, each('subject', (id) => `${id}--chromium-desktop`)],
  'eight key orders': [OTHER, mixKeys(8)],
  'every key order different': [OTHER, mixKeys(1e5)],
  'one shape everywhere': [{ ...OTHER, shapes: 1 }],
  'every shape different': [
    OTHER,
    each('fingerprint', () => `v1:${random().toString(16).slice(2).padEnd(32, '0')}`),
  ],
};

/** @param {string} name */
const usual = (name) => input(name, WORKLOADS[name]);

/** @param {string} name */
const unusual = (name) => input(name, ...UNUSUAL[name]);

/**
 * A file with the observations of `large` many times over, which may be more than a string holds.
 * @param {number} times
 */
function repeated(times) {
  const { observations, ...head } = workload(WORKLOADS.large, SEED).options.report;
  const [opening, closing] = JSON.stringify({ ...head, observations: ['here'] }, null, 2).split('"here"');
  const items = JSON.stringify({ observations }, null, 2).replace(/^[^[]*\[|\]\s*}$/g, '');
  const file = path.join(folder, 'repeated.json');
  fs.writeFileSync(file, opening);
  for (let copy = 0; copy < times; copy++) {
    fs.appendFileSync(
      file,
      items.replaceAll('--variant-', `--variant-${copy}-`) + (copy + 1 < times ? ',' : closing),
    );
  }
  return { file, subjects: times * observations.length };
}

module.exports = {
  SEED,
  seeded,
  baseline: support('baseline'),
  USUAL: Object.keys(WORKLOADS),
  UNUSUAL: Object.keys(UNUSUAL),
  usual,
  unusual,
  repeated,
};
