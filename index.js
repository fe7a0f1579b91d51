'use strict';

try {
  require('node:path');
} catch {
  // Bundled as ESM by esbuild there is no `require`. The loader's error says what to do about it.
  require('./lib/load.js').load();
}

const baselines = require('./lib/baselines.js');
const changelog = require('./lib/changelog/index.js');
const fingerprint = require('./lib/fingerprint.js');
const git = require('./lib/git.js');
const history = require('./lib/history.js');
const ledger = require('./lib/ledger.js');
const message = require('./lib/message.js');
const report = require('./lib/report/index.js');

// Assigned one by one, so that Node finds the names for an ESM `import`.
exports.changelogOf = changelog.changelogOf;
exports.clusterChanges = changelog.clusterChanges;
exports.isRecorded = changelog.isRecorded;
exports.renderCommitMessage = message.renderCommitMessage;
exports.changelogBody = message.changelogBody;
exports.parseCommitMessage = message.parseCommitMessage;
exports.parseCommitRecords = message.parseCommitRecords;
exports.fingerprintOf = fingerprint.fingerprintOf;
exports.openReport = report.openReport;
exports.parseReport = report.parseReport;
exports.readChangelog = history.readChangelog;
exports.stagedBaselines = baselines.stagedBaselines;
exports.explainBaselines = baselines.explainBaselines;
exports.wasRead = git.wasRead;
exports.createEditedFilesLedger = ledger.createEditedFilesLedger;
exports.fileKeyOf = ledger.fileKeyOf;
exports.RUN_EDITED_FILES_CAP = ledger.RUN_EDITED_FILES_CAP;
