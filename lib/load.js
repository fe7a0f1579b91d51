'use strict';
// Finds this platform's binary: one built from source, or else that of its own npm package.

/** @type {{ version: string, optionalDependencies?: Record<string, string> }} */
const { version, optionalDependencies } = require('../package.json');

// File tracers work out a name that starts with a constant, and so deploy the binary. Bundlers leave it
// alone, where a literal would make them try to parse the binary.
const SCOPE = '@changeledger';
const ROOT = '..';

/** Both C libraries are tried on Linux, since asking which one is running takes longer. */
function platformNames() {
  const base = `${process.platform}-${process.arch}`;
  if (process.platform === 'linux') return [`${base}-gnu`, `${base}-musl`];
  return [process.platform === 'win32' ? `${base}-msvc` : base];
}

/**
 * Each `require` stands inside the `try`, which tells a tracer that its file may be absent.
 * @param {'build' | 'package'} source
 * @param {string} platform
 * @returns {typeof import('./addon.js') | Error | undefined}
 */
function requireBinary(source, platform) {
  // @ts-expect-error Turbopack defines this when it bundles, and would fail the build at what follows.
  if (process.turbopack) return undefined;
  try {
    if (source === 'build') return require(`${ROOT}/changeledger.${platform}.node`);
    if (platform === 'linux-x64-gnu') return require(`${SCOPE}/linux-x64-gnu`);
    if (platform === 'linux-x64-musl') return require(`${SCOPE}/linux-x64-musl`);
    if (platform === 'linux-arm64-gnu') return require(`${SCOPE}/linux-arm64-gnu`);
    if (platform === 'linux-arm64-musl') return require(`${SCOPE}/linux-arm64-musl`);
    if (platform === 'darwin-x64') return require(`${SCOPE}/darwin-x64`);
    if (platform === 'darwin-arm64') return require(`${SCOPE}/darwin-arm64`);
    if (platform === 'win32-x64-msvc') return require(`${SCOPE}/win32-x64-msvc`);
    if (platform === 'win32-arm64-msvc') return require(`${SCOPE}/win32-arm64-msvc`);
  } catch (thrown) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (thrown);
    if (code !== 'MODULE_NOT_FOUND') return new Error(message);
  }
}

/** @returns {typeof import('./addon.js')} */
function load() {
  const failures = [];
  for (const platform of platformNames()) {
    for (const source of /** @type {const} */ (['build', 'package'])) {
      const found = requireBinary(source, platform);
      if (found instanceof Error) failures.push(`The ${platform} ${source} did not load: ${found.message}`);
      // Numbers cross in a private layout, which another version could misread.
      else if (found?.VERSION === version) return found;
      else if (found) failures.push(`The ${platform} ${source} is version ${found.VERSION}, not ${version}.`);
    }
  }
  throw new Error([`changeledger could not load its native binary. ${advice()}`, ...failures].join('\n'));
}

function advice() {
  // A bundler's stand-in for `module` has no file.
  if (!(/** @type {NodeJS.Module} */ (module).filename))
    return 'It was bundled: mark the package changeledger as external in the bundler.';
  const [glibc, musl] = platformNames();
  const report = /** @type {any} */ (musl && process.report.getReport());
  const platform = report && !report.header.glibcVersionRuntime ? musl : glibc;
  const name = `${SCOPE}/${platform}`;
  return optionalDependencies?.[name]
    ? `Reinstall on this platform without --omit=optional, or run \`npm install ${name}@${version}\`.`
    : `This copy needs one built for ${platform}. With Rust installed, run \`npm run setup\` in a clone, ` +
        'or install changeledger from its git URL without --ignore-scripts.';
}

module.exports = { SCOPE, load };
