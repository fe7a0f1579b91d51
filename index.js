'use strict';

const changelog = require('./lib/changelog.js');
const ledger = require('./lib/ledger.js');

// Assigned one by one, so that Node finds the names for an ESM `import`.
exports.changelogOf = changelog.changelogOf;
exports.clusterChanges = changelog.clusterChanges;
exports.isRecorded = changelog.isRecorded;
exports.createEditedFilesLedger = ledger.createEditedFilesLedger;
exports.RUN_EDITED_FILES_CAP = ledger.RUN_EDITED_FILES_CAP;
