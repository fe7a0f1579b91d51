'use strict';
// Finds this platform's binary: one built from source, or else that of its own npm package.

const { version, napi } = require('../package.json');

/** Both C libraries are tried on Linux, since asking which one is running takes longer. */
function platformNames() {
  const base = `${process.platform}-${process.arch}`;
  if (process.platform === 'linux') return [`${base}-gnu`, `${base}-musl`];
  return [process.platform === 'win32' ? `${base}-msvc` : base];
}

/** @returns {typeof import('./addon.js')} */
function load() {
  const failures = [];
  for (const name of platformNames()) {
    const file = `${napi.binaryName}.${name}.node`;
    for (const id of [`../${file}`, `../prebuilt/${file}`, `changeledger-${name}`]) {
      try {
        const addon = require(id);
        // Numbers cross in a private layout, which another version could misread.
        if (addon.VERSION === version) return addon;
        failures.push(`${id} is version ${addon.VERSION}`);
      } catch (thrown) {
        const { code, message } = /** @type {NodeJS.ErrnoException} */ (thrown);
        if (code !== 'MODULE_NOT_FOUND') failures.push(`${id}: ${message}`);
      }
    }
  }
  throw new Error([advice(), ...failures].join('\n'));
}

function advice() {
  const [glibc, musl] = platformNames();
  const report = /** @type {any} */ (musl && process.report.getReport());
  const name = `changeledger-${report && !report.header.glibcVersionRuntime ? musl : glibc}`;
  return (
    `changeledger could not load its native binary from the package ${name}@${version}. ` +
    `Reinstall without --omit=optional, or run \`npm install ${name}@${version}\`. ` +
    'Where no such package exists, install Rust and then changeledger from its git URL.'
  );
}

module.exports = { load };
