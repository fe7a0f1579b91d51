'use strict';

const { changelogOf, clusterChanges } = require('changeledger');

test('results and errors belong to the realm of the test', () => {
  expect(clusterChanges([{ subject: 'a', verdict: 'changed', regions: [] }])).toStrictEqual({
    changes: [],
    ungrouped: ['a'],
  });
  const options = { report: require('./run.json'), accepted: ['a'], selection: 'all', at: '' };
  expect(() => changelogOf({ ...options, entries: [{}] })).toThrow(TypeError);
});
