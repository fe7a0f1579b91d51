'use strict';

const { attempt } = require('./binding.js');
const check = require('./check.js');

/** @type {(domain: string, parts: readonly string[]) => string} */
function fingerprintOf(domain, parts) {
  let joined = check.string(domain, 'domain');
  const checked = check.strings(parts, 'parts');
  for (const part of checked) joined += '\0' + part;
  return attempt((addon) => addon.fingerprint(joined, domain, checked));
}

module.exports = { fingerprintOf };
