'use strict';
// Runs the examples. A `js` block must print the `text` block that follows it, if one does, and a
// `console` block is a transcript.

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { bin } = require('../package.json');
const { messageFor, repository } = require('./support/git.js');
const { ROOT, node, onPosix } = require('./support');

const PAGES = ['README.md', ...fs.readdirSync(path.join(ROOT, 'docs')).map((name) => `docs/${name}`)];
const read = (page) => fs.readFileSync(path.join(ROOT, page), 'utf8');

const blocks = (language) =>
  PAGES.flatMap((page) =>
    Array.from(
      read(page).matchAll(
        new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`\n(?:\n\`\`\`text\n([^]*?)^\`\`\`)?`, 'gm'),
      ),
      ([, code, output], index) => ({
        name: `${page} ${index + 1}`,
        code,
        output,
      }),
    ),
  );

/** A repository that depends on the package, and has the example report as run.json. */
function project() {
  const { cwd, commit } = repository();
  commit('node_modules is ignored', '.gitignore', 'node_modules\n');
  commit(messageFor('ci-4100'), 'baselines/button.png');
  commit('add the report', 'run.json', read('examples/run.json'));
  fs.mkdirSync(path.join(cwd, 'node_modules'));
  fs.symlinkSync(ROOT, path.join(cwd, 'node_modules/changeledger'), 'junction');
  return cwd;
}

test.each(blocks('js'))('the code in $name runs', ({ code, output }) => {
  const { status, stdout, stderr } = node(['--input-type=module', '-e', code], {
    cwd: project(),
    env: process.env,
  });
  expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: output ?? '', stderr: '' });
});

onPosix('the transcript is what the commands print', () => {
  const [{ code }] = blocks('console');
  const lines = code.split('\n');
  const commands = lines.filter((line) => line.startsWith('$ ')).map((line) => line.slice(2));
  const script = ['set -e', 'exec 2>&1', `changeledger() { "$NODE" "$CLI" "$@"; }`, ...commands].join('\n');
  const env = { ...process.env, NODE: process.execPath, CLI: path.join(ROOT, bin.changeledger) };
  const { status, stdout } = spawnSync('sh', ['-c', script], { cwd: project(), env, encoding: 'utf8' });
  const undated = (text) => text.replace(/^[\da-f]{12} {2}[\d-]{10}/gm, 'commit and date');
  expect({ status, stdout: undated(stdout) }).toEqual({
    status: 0,
    stdout: undated(lines.filter((line) => !line.startsWith('$ ')).join('\n')),
  });
});

test('links lead to files', () => {
  const targets = PAGES.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\(([^)#]+)/g), ([, target]) => path.join(ROOT, page, '..', target)),
  );
  expect(targets.length).toBeGreaterThan(0);
  expect(targets.filter((target) => !fs.existsSync(target))).toEqual([]);
});

test.each([
  [
    'first-loop.js',
    /Accepted: 1 file[^]*status 0[^]*UNRECORDED[^]*status 1[^]*Passed[^]*{ path: 'src\/Button.tsx', edits: 2 }/,
  ],
  ['api-change.js', /^v1:[\da-f]{32} Invoice 2$/m],
  ['agent-tools.js', /"notes.md",\s+"edits": 2[^]*"ok": false[^]*"path": "plan.md",\s+"edits": 1\s+}\s+]/],
])('examples/%s runs', (name, output) => {
  expect(node([`examples/${name}`])).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringMatching(output),
  });
});
