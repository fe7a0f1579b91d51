'use strict';
// Random histories, made by git's own commands, against a model that looks at every tree.

const fs = require('node:fs');
const path = require('node:path');
const fc = require('fast-check');
const { explainBaselines } = require('changeledger');
const baseline = require('./support/baseline.cjs');
const { boundMessage, messageFor, repository } = require('./support/git.js');
const { seeded } = require('./support/workloads.cjs');
const { outcomeOf } = require('./support');

const FOLDERS = ['shots', 'shots/deep', 'old'];
const STEPS = 26;

/** A picture keeps its file name when it moves, and no other has its bytes, so moves are never ambiguous. */
function makeHistory(random) {
  const { cwd, git, commit, stage } = repository();
  const pick = (items) => items[Math.floor(random() * items.length)];
  const placesOf = (name) =>
    FOLDERS.map((folder) => `${folder}/${name}`).filter((file) => fs.existsSync(path.join(cwd, file)));
  const someName = () => pick(['a.png', 'b.png', 'c.png', 'd.png']);
  const someFile = () => pick(git('ls-files', '*.png').split('\n').filter(Boolean));
  const contentOf = (file) => fs.readFileSync(path.join(cwd, file), 'utf8');
  let [runs, branch] = [0, 'main'];
  const stamp = () => [`run-${++runs}`, { at: new Date(runs * 1000).toISOString() }];
  const bound = (files, [id, more] = stamp()) => boundMessage(id, files, more);
  const update = () =>
    Object.fromEntries(
      [someName(), someName()].map((name) => [
        placesOf(name)[0] ?? `shots/${name}`,
        `${name} ${pick([1, 2, 3])}`,
      ]),
    );
  const other = () => (branch === 'main' ? 'topic' : 'main');
  /** Settles each conflict, and each picture that now stands in two places, in one of several ways. */
  const settle = () => {
    for (const name of ['a.png', 'b.png', 'c.png', 'd.png']) {
      const [kept, ...extra] = placesOf(name);
      for (const file of extra) fs.rmSync(path.join(cwd, file));
      if (kept && contentOf(kept).includes('<<<'))
        fs.writeFileSync(path.join(cwd, kept), `${name} ${pick([1, 2, 3])}`);
    }
    git('add', '-A');
  };
  const tryGit = (...args) => !outcomeOf(() => git(...args)).error;
  const NO_RENAMES = ['-s', 'recursive', '-Xno-renames'];

  const steps = {
    accept: (files = update()) => commit(bound(files), files),
    acceptAgain: () => steps.accept(),
    overwrite: () => commit('by hand', update()),
    unbound: () => commit(messageFor(...stamp()), update()),
    amend: () => (stage(update()), git('commit', '--amend', '--no-edit', '--allow-empty')),
    revert: () => (
      tryGit('revert', '--no-commit', ...NO_RENAMES.slice(2), 'HEAD'),
      settle(),
      commit('undo', {})
    ),
    move(file = someFile(), target = file && `${pick(FOLDERS)}/${path.basename(file)}`) {
      if (file !== target) commit('move', { [file]: null, [target]: contentOf(file) });
    },
    remove: (file = someFile()) => file && commit('remove', { [file]: null }),
    recordLater: (file = someFile()) => file && commit(bound({ [file]: contentOf(file) }), {}),
    switch: () => git('switch', (branch = other())),
    switchAgain: () => steps.switch(),
    merge() {
      tryGit('merge', '--no-ff', '--no-commit', ...NO_RENAMES, other());
      settle();
      if (random() < 0.3) pick([() => stage(update()), () => steps.move()])();
      commit(random() < 0.3 ? messageFor(...stamp()) : 'merge', {});
    },
    squash() {
      const bodies = git('log', '--format=%B', `..${other()}`);
      tryGit('merge', '--squash', ...NO_RENAMES, other());
      settle();
      commit(`squash\n\n${bodies}`, {});
    },
    rebase: () => tryGit('rebase', '-Xtheirs', other()) || git('rebase', '--abort'),
  };
  commit('start', { 'shots/keep': '', ...update() });
  git('branch', 'topic');
  for (let step = 0; step < STEPS; step++) pick(Object.values(steps))();
  return { cwd, git, since: other() };
}

function readCommits(git) {
  return git('log', '--date-order', '-z', '--format=%H %P%n%B')
    .split('\0')
    .slice(0, -1)
    .map((text) => {
      const [sha, ...parents] = text.split('\n')[0].trim().split(' ');
      const tree = Object.fromEntries(
        Array.from(git('ls-tree', '-r', sha).matchAll(/ (\w+)\t(.*)/g), ([, blob, file]) => [file, blob]),
      );
      const distinct = new Map(baseline.parseCommitRecords(text).map((record) => [record.run, record]));
      return { sha, parents, tree, records: [...distinct.values()].sort((a, b) => b.at.localeCompare(a.at)) };
    });
}

const movedFrom = (before, after, file) =>
  file in before ? [] : Object.keys(before).filter((old) => before[old] === after[file] && !(old in after));

function explainFile(commits, file) {
  const blob = commits[0].tree[file];
  const [names, writers] = [new Set([file]), []];
  for (const commit of commits) {
    const parents = commit.parents.map((sha) => commits.find((each) => each.sha === sha).tree);
    for (const name of Array.from(names)) {
      if (commit.tree[name] !== blob || parents.some((tree) => tree[name] === blob)) continue;
      const sources = parents.flatMap((tree) => movedFrom(tree, commit.tree, name));
      for (const source of sources) names.add(source);
      if (sources.length === 0) writers.push(commit);
    }
  }
  const isNamedIn = (commit) => (record) =>
    record.baselines?.some(
      (each) =>
        each.blob === blob &&
        (names.has(each.path) || (writers.includes(commit) && !(each.path in commit.tree))),
    );
  const itemsOf = (commit, isWanted) =>
    commit.records.filter(isWanted).map(({ run }) => `${run} in ${commit.sha}`);
  const [accepted] = commits.flatMap((commit) => itemsOf(commit, isNamedIn(commit)));
  const unverified = writers
    .map((commit) => itemsOf(commit, ({ baselines }) => !baselines))
    .find(({ length }) => length > 0);
  const status = accepted ? 'accepted' : unverified ? 'unverified' : 'unrecorded';
  return { status, writtenIn: writers[0].sha, acceptances: accepted ? [accepted] : (unverified ?? []) };
}

function model(commits, isWanted, base) {
  const { tree } = commits[0];
  const differs = (file) => !base || (base[file] !== tree[file] && movedFrom(base, tree, file).length === 0);
  const groups = new Map();
  for (const file of Object.keys(tree).filter(isWanted).filter(differs).sort()) {
    const found = explainFile(commits, file);
    const key = JSON.stringify(found);
    groups.set(key, { ...found, paths: [...(groups.get(key)?.paths ?? []), file] });
  }
  const age = ({ writtenIn }) => commits.findIndex(({ sha }) => sha === writtenIn);
  const movedWithin = Object.keys(tree)
    .filter(isWanted)
    .flatMap((file) => movedFrom(base ?? {}, tree, file));
  const removed = Object.keys(base ?? {}).filter(
    (file) => isWanted(file) && !(file in tree) && !movedWithin.includes(file),
  );
  return {
    groups: [...groups.values()].sort((a, b) => age(a) - age(b)),
    removed: removed.sort(),
    bounded: [],
  };
}

test('explainBaselines agrees with the model', async () => {
  const statuses = new Set();
  await fc.assert(
    fc.asyncProperty(fc.noShrink(fc.noBias(fc.nat())), async (seed) => {
      const { cwd, git, since } = makeHistory(seeded(seed));
      const commits = readCommits(git);
      const files = Object.keys(commits[0].tree);
      const baseOf = (revision, sha = git('merge-base', revision, 'HEAD').trim()) =>
        commits.find((each) => each.sha === sha).tree;
      const related = outcomeOf(() => baseOf(since)).error ? [] : [since];
      const questions = [
        ...[undefined, ...related, commits.at(-1).sha, commits[commits.length >> 1].sha].map((revision) => [
          'shots',
          revision,
        ]),
        ...files.map((file) => [file, undefined]),
      ];
      for (const [root, revision] of questions) {
        const answer = await explainBaselines({ cwd, paths: [root], since: revision });
        const groups = answer.groups.map(({ writtenIn, acceptances, ...rest }) => ({
          ...rest,
          writtenIn: writtenIn.sha,
          acceptances: acceptances.map(({ sha, record }) => `${record.run} in ${sha}`),
        }));
        expect({ ...answer, groups }).toEqual(
          model(commits, (file) => `${file}/`.startsWith(`${root}/`), revision && baseOf(revision)),
        );
        for (const { status } of groups) statuses.add(status);
      }
    }),
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 12) },
  );
  expect(statuses.size).toBe(3);
}, 3_000_000);
