'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { version } = require('../package.json');
const { ROOT, node, temporaryFolder } = require('./support');

function checkoutWith(...names) {
  const cwd = temporaryFolder();
  for (const name of ['package.json', ...names])
    fs.cpSync(path.join(ROOT, name), path.join(cwd, name), { recursive: true });
  return cwd;
}

test('packing refuses a missing or oversized binary and versions that differ, and says all of it', () => {
  const cwd = checkoutWith('scripts/pack.js', 'scripts/targets.js');
  fs.writeFileSync(path.join(cwd, 'Cargo.toml'), '[package]\nversion = "9.9.9"\n');
  fs.writeFileSync(path.join(cwd, 'changeledger.darwin-x64.node'), Buffer.alloc(1_499_999));
  fs.writeFileSync(path.join(cwd, 'changeledger.darwin-arm64.node'), Buffer.alloc(1_500_000));
  const env = { ...process.env, NODE_PATH: path.join(ROOT, 'node_modules') };

  const { status, stdout, stderr } = node(['scripts/pack.js', '.', 'dist', '--tag', 'v8.8.8'], { cwd, env });
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toContain(`Cargo.toml is version 9.9.9 and package.json is ${version}`);
  expect(stderr).toContain('the tag v8.8.8');
  expect(stderr).toContain('darwin-arm64.node is 1500000 bytes');
  expect(stderr.match(/is missing/g)).toHaveLength(6);
  expect(stderr).not.toContain('darwin-x64');
});

describe('the first native call', () => {
  const cwd = checkoutWith('index.js', 'lib');
  const call = () =>
    node(['-e', "const api = require('.'); console.log(api.RUN_EDITED_FILES_CAP); api.clusterChanges([])"], {
      cwd,
    });

  test('with no binary names the package to install, though the import works', () => {
    const { stdout, stderr } = call();
    expect(stdout).toBe('1000\n');
    expect(stderr).toContain(`npm install changeledger-${process.platform}-${process.arch}`);
  });

  test('refuses the binary of another version', () => {
    for (const binary of fs.readdirSync(ROOT).filter((name) => name.endsWith('.node'))) {
      fs.cpSync(path.join(ROOT, binary), path.join(cwd, binary));
    }
    expect(call().status).toBe(0);
    const manifest = path.join(cwd, 'package.json');
    fs.writeFileSync(manifest, fs.readFileSync(manifest, 'utf8').replace(`"${version}"`, '"9.9.9"'));
    expect(call().stderr).toContain(`.node is version ${version}`);
  });
});
