'use strict';
// Runs the examples. A `js` block must print the `text` block that follows it, if one does, and a
// `console` block is a transcript.

const fs = require('node:fs');
const path = require('node:path');
const { boundMessage, messageFor, repository, shell } = require('./support/git.js');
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
  commit(messageFor('ci-4100'), 'shots/button.png');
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

onPosix.each(blocks('console'))('the transcript in $name is what the commands print', ({ code }) => {
  const lines = code.split('\n');
  const commands = lines.filter((line) => line.startsWith('$ ')).map((line) => line.slice(2));
  const { status, stdout } = shell(project(), ['exec 2>&1', ...commands].join('\n'));
  const undated = (text) => text.replace(/ [\da-f]{12} /g, ' commit ').replace(/\d{4}-\d\d-\d\d/g, 'day');
  expect({ status, stdout: undated(stdout) }).toEqual({
    status: 0,
    stdout: undated(lines.filter((line) => !line.startsWith('$ ')).join('\n')),
  });
});

onPosix('the steps of the CI page carry a record across a squash that drops it', () => {
  const steps = blocks('sh').filter(({ name }) => name.startsWith('docs/ci.md'));
  const [adopt, gate, comment, trailers, onMain, restore] = steps.map(({ code }) =>
    code.replaceAll('npx ', ''),
  );
  expect(steps).toHaveLength(6);
  for (const { code } of blocks('yaml').filter(({ name }) => name.startsWith('docs/ci.md'))) {
    for (const [command] of code.matchAll(/changeledger .*\n/g)) expect([gate, onMain]).toContain(command);
  }
  const { cwd, git, commit } = repository();
  const step = (code) => shell(cwd, `BASE=main BRANCH=topic\n${code}`);
  commit('start', { 'shots/a.png': 'a', '.gitignore': '*.md\n*.txt\n' });
  expect([onMain, adopt, onMain].map((code) => step(code).status)).toEqual([1, 0, 0]);

  git('switch', '-c', 'topic');
  commit('by hand', 'shots/a.png', 'A');
  expect(step(gate).status).toBe(1);
  commit(boundMessage('review', { 'shots/a.png': 'A' }), {});
  expect(step(gate).status).toBe(0);
  expect(step(`${comment}cat comment.md`).stdout).toContain('`Button`');
  const description = step(trailers).stdout;

  git('switch', 'main');
  commit('the title only', 'shots/a.png', 'A');
  expect([onMain, restore, onMain].map((code) => step(code).status)).toEqual([1, 0, 0]);
  git('reset', '--hard', 'HEAD~2');
  commit(`the title\n\nand the description\n\n${description.replaceAll('\n', '\r\n')}`, 'shots/a.png', 'A');
  expect(step(onMain).status).toBe(0);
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
