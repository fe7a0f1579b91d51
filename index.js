'use strict';

const changelog = require('./lib/changelog/index.js');
const fingerprint = require('./lib/fingerprint.js');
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
exports.wasRead = history.wasRead;
exports.createEditedFilesLedger = ledger.createEditedFilesLedger;
exports.fileKeyOf = ledger.fileKeyOf;
exports.RUN_EDITED_FILES_CAP = ledger.RUN_EDITED_FILES_CAP;
