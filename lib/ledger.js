'use strict';

const check = require('./check.js');
const { native } = require('./native.js');

const RUN_EDITED_FILES_CAP = 1000;

/** @type {typeof import('../index.js').createEditedFilesLedger} */
function createEditedFilesLedger(cap) {
  const limit = check.countOrInfinity(cap ?? RUN_EDITED_FILES_CAP, 'cap');
  /** @type {import('./addon.js').Ledger | undefined} */
  let counts;
  /** @type {((key: string) => boolean) | undefined} */
  let noteKey;
  /** @type {string[]} */
  const paths = [];

  return {
    note(edit) {
      const { key, path } = check.object(edit, 'edit');
      check.string(key, 'edit.key');
      check.string(path, 'edit.path');
      noteKey ??= (counts ??= new (native().Ledger)(limit)).noter();
      if (noteKey(key)) paths.push(path);
    },
    snapshot() {
      if (paths.length === 0) return undefined;
      const edits = new Float64Array(paths.length);
      counts?.edits(edits);
      return paths.map((path, row) => ({ path, edits: edits[row] }));
    },
  };
}

module.exports = { RUN_EDITED_FILES_CAP, createEditedFilesLedger };
