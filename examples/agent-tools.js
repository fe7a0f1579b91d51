'use strict';
// A coding agent's write tool, and a run that reports its edited files however it ends.

const fs = require('node:fs/promises');
const os = require('node:os');
const path = require('node:path');
const { createEditedFilesLedger, fileKeyOf } = require('changeledger');

/** @typedef {(file: string, text: string) => Promise<void>} Write */

/** @param {(write: Write) => Promise<void>} task */
async function run(task) {
  const ledger = createEditedFilesLedger();
  /** @type {Write} */
  const write = async (file, text) => {
    // Taken first, because the working folder may change while the write is under way.
    const key = fileKeyOf(file);
    await fs.writeFile(file, text);
    ledger.note({ key, path: file });
  };
  try {
    await task(write);
    return { ok: true, editedFiles: ledger.snapshot() };
  } catch (error) {
    return { ok: false, error: String(error), editedFiles: ledger.snapshot() };
  }
}

async function main() {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'agent-'));
  process.chdir(folder);
  const finished = await run(async (write) => {
    await write('notes.md', 'draft');
    await write('./notes.md', 'final');
  });
  const failed = await run(async (write) => {
    await write('plan.md', 'written');
    await write('no-such-folder/plan.md', 'never written');
  });
  console.log(JSON.stringify([finished, failed], null, 2));
  process.chdir(os.tmpdir());
  await fs.rm(folder, { recursive: true });
}

void main();
