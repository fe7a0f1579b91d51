'use strict';
// A throwaway npm registry on loopback. It has no uplink, so nothing passes through it.

const { fork } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const path = require('node:path');

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {net.AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/** @param {string} folder */
async function startRegistry(folder) {
  const address = `127.0.0.1:${await freePort()}`;
  const config = path.join(folder, 'verdaccio.yaml');
  const packages = { '**': { access: '$all', publish: '$all' } };
  const log = { type: 'stdout', level: 'error' };
  // JSON is YAML.
  fs.writeFileSync(
    config,
    JSON.stringify({ storage: './storage', uplinks: {}, packages, log, web: { enable: false } }),
  );
  const server = fork(path.join(__dirname, 'node_modules/verdaccio/bin/verdaccio'), [
    '--config',
    config,
    '--listen',
    address,
  ]);
  process.on('exit', () => server.kill());
  await once(server, 'message', { signal: AbortSignal.timeout(60_000) });

  const npmrc = path.join(folder, 'npmrc');
  const settings = [
    `registry=http://${address}/`,
    `//${address}/:_authToken=none`,
    `cache=${folder}/cache`,
    'audit=false',
    'fund=false',
    'update-notifier=false',
  ];
  fs.writeFileSync(npmrc, settings.join('\n'));
  return { npmrc, url: `http://${address}/` };
}

module.exports = { freePort, startRegistry };
