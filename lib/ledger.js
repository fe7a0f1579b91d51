'use strict';
// Rust counts and caps. The strings of each row that it opens stay here.

const { isAbsolute } = require('node:path');
const check = require('./check.js');
const { attempt, native, ownError } = require('./native.js');

const RUN_EDITED_FILES_CAP = 1000;

const EDITS = { type: 'number', words: 'a safe integer from 1' };

/** @type {(cap?: number) => import('../index.js').ResumableLedger} */
function createEditedFilesLedger(cap) {
  const limit = check.countOrInfinity(cap ?? RUN_EDITED_FILES_CAP, 'cap');
  /** @type {Array<{ key: string, path: string }>} */
  const rows = [];
  /** @type {import('./addon.js').Ledger | undefined} */
  let counts;
  /** @type {((key: string) => boolean) | undefined} works for as long as `counts` lives */
  let noteKey;

  const allocated = () => (counts ??= new (native().Ledger)(limit));
  const editsByRow = () => (rows.length === 0 ? [] : allocated().edits());
  const droppedEdits = () => counts?.dropped() ?? 0;

  return {
    note(edit) {
      const { key, path } = check.object(edit, 'edit');
      check.string(key, 'edit.key');
      check.string(path, 'edit.path');
      noteKey ??= allocated().noter();
      try {
        if (noteKey(key)) rows.push({ key, path });
      } catch (thrown) {
        throw ownError(thrown);
      }
    },
    snapshot() {
      if (rows.length === 0) return undefined;
      const edits = editsByRow();
      return rows.map(({ path }, row) => ({ path, edits: edits[row] }));
    },
    dropped: droppedEdits,
    save() {
      const edits = editsByRow();
      const saved = rows.map(({ key, path }, row) => ({ key, path, edits: edits[row] }));
      return { ledgerVersion: 1, rows: saved, dropped: droppedEdits() };
    },
    absorb(saved) {
      const { keys, paths, edits, dropped } = columnsOf(saved);
      const ledger = allocated();
      for (const row of attempt(() => ledger.absorb(keys, edits, dropped)))
        rows.push({ key: keys[row], path: paths[row] });
    },
  };
}

/** @param {unknown} saved */
function columnsOf(saved) {
  const { ledgerVersion, rows, dropped } = check.object(saved, 'saved');
  if (ledgerVersion !== 1) throw check.mismatch('saved.ledgerVersion', check.VERSION, ledgerVersion);
  if (!check.isCount(dropped)) throw check.mismatch('saved.dropped', check.COUNT, dropped);
  /** @type {{ keys: string[], paths: string[], edits: number[] }} */
  const columns = { keys: [], paths: [], edits: [] };
  for (let row = 0, { length } = check.array(rows, 'saved.rows'); row < length; row++) {
    const place = `saved.rows[${row}]`;
    const { key, path, edits } = check.object(rows[row], place);
    columns.keys.push(check.string(key, `${place}.key`));
    columns.paths.push(check.string(path, `${place}.path`));
    if (!check.isCount(edits) || edits < 1) throw check.mismatch(`${place}.edits`, EDITS, edits);
    columns.edits.push(edits);
  }
  return { ...columns, dropped };
}

/** @type {(path: string, cwd?: string) => string} */
function fileKeyOf(path, cwd) {
  check.path(path, 'path');
  // `process.cwd()` throws once that folder is deleted, which must not hinder an absolute path.
  const base = check.path(cwd ?? (isAbsolute(path) ? '' : process.cwd()), 'cwd');
  return attempt((addon) => addon.fileKey(path, base));
}

module.exports = { RUN_EDITED_FILES_CAP, createEditedFilesLedger, fileKeyOf };
