'use strict';
// Usage: node scripts/pack.js <binaries folder> <output folder> [--only <platform>] [--tag <git tag>]
// Makes the tarballs of a release and prints their paths in the order to publish them. It publishes
// nothing, and does not call `napi prepublish`, which would.

const { execFileSync, execSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { parseArgs } = require('node:util');
const manifest = require('../package.json');
const { TARGETS } = require('./targets.js');

const MAX_BINARY_BYTES = 1_500_000;

const root = path.join(__dirname, '..');
const { values, positionals } = parseArgs({
  options: { only: { type: 'string' }, tag: { type: 'string' } },
  allowPositionals: true,
});
const [binaries, output] = positionals.map((folder) => path.resolve(folder));
const targets = TARGETS.filter(({ name }) => name === (values.only ?? name));

function objections() {
  const { version } = manifest;
  const crateVersion = /^version = "(.*)"/m.exec(fs.readFileSync(path.join(root, 'Cargo.toml'), 'utf8'))?.[1];
  const sizes = targets.map(({ binary }) => ({
    binary,
    size: fs.statSync(path.join(binaries, binary), { throwIfNoEntry: false })?.size,
  }));
  return [
    targets.length === 0 && `${values.only} is not a released platform`,
    crateVersion !== version && `Cargo.toml is version ${crateVersion} and package.json is ${version}`,
    values.tag !== undefined && values.tag !== `v${version}` && `the tag ${values.tag} is not v${version}`,
    ...sizes.map(({ binary, size }) =>
      size ? size >= MAX_BINARY_BYTES && `${binary} is ${size} bytes` : `${binary} is missing`,
    ),
  ].filter(Boolean);
}

/** The checkout leaves out the platform packages, so that it installs before they are published. */
function releasedManifest() {
  const {
    scripts: _scripts,
    devDependencies: _devDependencies,
    jest: _jest,
    prettier: _prettier,
    ...kept
  } = manifest;
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  return {
    ...kept,
    // Provenance is refused unless this names the repository that ran the workflow.
    ...(repository && { repository: { type: 'git', url: `git+${server}/${repository}.git` } }),
    optionalDependencies: Object.fromEntries(
      TARGETS.map(({ name }) => [`${manifest.name}-${name}`, manifest.version]),
    ),
  };
}

/** @param {string} cwd */
function pack(cwd) {
  fs.cpSync(path.join(root, 'LICENSE'), path.join(cwd, 'LICENSE'));
  const tarball = execSync('npm pack --silent', { cwd, encoding: 'utf8' }).trim();
  fs.cpSync(path.join(cwd, tarball), path.join(output, tarball));
  console.log(path.join(output, tarball));
}

const refusals = objections();
if (refusals.length > 0) {
  console.error(`Not packed:\n${refusals.join('\n')}`);
  process.exit(1);
}

const stage = fs.mkdtempSync(path.join(os.tmpdir(), 'changeledger-pack-'));
for (const name of ['index.js', 'index.d.ts', 'lib', 'README.md', 'CHANGELOG.md']) {
  fs.cpSync(path.join(root, name), path.join(stage, name), { recursive: true });
}
fs.writeFileSync(path.join(stage, 'package.json'), `${JSON.stringify(releasedManifest(), null, 2)}\n`);
execFileSync(
  process.execPath,
  [path.join(root, 'node_modules/@napi-rs/cli/dist/cli.js'), 'create-npm-dirs'],
  { cwd: stage },
);
for (const { name, binary } of targets) {
  fs.cpSync(path.join(binaries, binary), path.join(stage, 'npm', name, binary));
  pack(path.join(stage, 'npm', name));
}
pack(stage);
fs.rmSync(stage, { recursive: true });
