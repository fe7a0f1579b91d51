'use strict';
// Usage: node scripts/pack.js <binaries folder> <output folder> [--only <platform>] [--tag <git tag>]
// Makes the tarballs of a release and prints their paths, the root's last. It publishes nothing, and
// does not call `napi prepublish`, which would.

const { execSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { parseArgs } = require('node:util');
const manifest = require('../package.json');
const { TARGETS, binaryFault } = require('./targets.js');

const root = path.join(__dirname, '..');
const { values, positionals } = parseArgs({
  options: { only: { type: 'string' }, tag: { type: 'string' } },
  allowPositionals: true,
});
if (positionals.length !== 2) throw new Error('name the folder of the binaries, and an output folder');
const [binaries, output] = positionals.map((folder) => path.resolve(folder));
const targets = TARGETS.filter(({ name }) => name === (values.only ?? name));

function objections() {
  const { version } = manifest;
  const crateVersion = /^version = "(.*)"/m.exec(fs.readFileSync(path.join(root, 'Cargo.toml'), 'utf8'))?.[1];
  return [
    targets.length === 0 && `${values.only} is not a released platform`,
    crateVersion !== version && `Cargo.toml is version ${crateVersion} and package.json is ${version}`,
    values.tag !== undefined && values.tag !== `v${version}` && `the tag ${values.tag} is not v${version}`,
    ...targets.map(({ binary }) => binaryFault(path.join(binaries, binary))),
  ].filter(Boolean);
}

/** The checkout leaves out the platform packages, so that it installs before they are published. */
function rootManifest() {
  const {
    scripts: _scripts,
    devDependencies: _devDependencies,
    jest: _jest,
    prettier: _prettier,
    napi: _napi,
    ...kept
  } = manifest;
  const platformPackages = targets.map(({ packageName }) => [packageName, manifest.version]);
  return { ...kept, optionalDependencies: Object.fromEntries(platformPackages) };
}

/**
 * `napi create-npm-dirs` would name it `<root>-<platform>`, which is outside the scope.
 * @param {(typeof TARGETS)[number]} target
 */
const platformManifest = ({ packageName, name, binary, platform, arch, libc }) => ({
  name: packageName,
  version: manifest.version,
  description: `The ${name} binary of ${manifest.name}`,
  license: manifest.license,
  engines: manifest.engines,
  main: binary,
  os: [platform],
  cpu: [arch],
  libc: libc && [libc],
});

/**
 * @param {object} fields of its package.json
 * @param {string[]} files
 */
function pack(fields, files) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'changeledger-pack-'));
  for (const file of [...files, path.join(root, 'LICENSE')]) {
    fs.cpSync(file, path.join(cwd, path.basename(file)), { recursive: true });
  }
  // Trusted publishing is refused unless this names the repository that ran the workflow.
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
  const repository = name && { type: 'git', url: `git+${server}/${name}.git` };
  fs.writeFileSync(path.join(cwd, 'package.json'), `${JSON.stringify({ ...fields, repository }, null, 2)}\n`);
  const tarball = execSync('npm pack --silent', { cwd, encoding: 'utf8' }).trim();
  fs.cpSync(path.join(cwd, tarball), path.join(output, tarball));
  fs.rmSync(cwd, { recursive: true });
  console.log(path.join(output, tarball));
}

const refusals = objections();
if (refusals.length > 0) {
  console.error(`Not packed:\n${refusals.join('\n')}`);
  process.exit(1);
}

for (const target of targets) pack(platformManifest(target), [path.join(binaries, target.binary)]);
pack(
  rootManifest(),
  ['index.js', 'index.d.ts', 'lib', 'README.md', 'CHANGELOG.md'].map((name) => path.join(root, name)),
);
