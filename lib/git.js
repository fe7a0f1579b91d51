'use strict';
// Carries a question to `src/binding/git.rs`, and sees that no git outlives its caller.

const { resolve } = require('node:path');
const { attempt, attemptAsync } = require('./binding.js');
const { fromStored } = require('./changelog/record.js');
const check = require('./check.js');
const { toJson } = require('./json.js');

/** @import { ChangelogCommit, Unreadable } from '../index.js' */

/** @typedef {{ because: string, hasRepository: boolean }} Failure */

const SIGNAL = { type: 'AbortSignal', words: 'an AbortSignal' };

/** @type {Set<import('./addon.js').GitJob>} */
const running = new Set();

const abortAll = () => running.forEach((job) => job.abort());

/** @type {(value: unknown, place: string) => string} */
const forGit = (value, place) => check.path(value, place).toWellFormed();

/** @type {(value: unknown, place: string) => string | undefined} */
const optionalForGit = (value, place) => (check.isAbsent(value) ? undefined : forGit(value, place));

/**
 * As `node:fs` rejects.
 * @param {AbortSignal} signal
 */
const abortError = ({ reason: cause }) =>
  Object.assign(new Error('The operation was aborted', { cause }), { name: 'AbortError', code: 'ABORT_ERR' });

/** @type {(request: string, signal: AbortSignal | undefined) => Promise<import('./addon.js').Reply>} */
async function run(request, signal) {
  if (signal?.aborted) throw abortError(signal);
  const job = attempt((addon) => new addon.GitJob());
  const abort = () => job.abort();
  signal?.addEventListener('abort', abort);
  if (running.add(job).size === 1) process.on('exit', abortAll);
  try {
    const reply = await attemptAsync(() => job.run(request));
    signal?.throwIfAborted();
    return reply;
  } catch (error) {
    throw signal?.aborted ? abortError(signal) : error;
  } finally {
    running.delete(job);
    if (running.size === 0) process.off('exit', abortAll);
    signal?.removeEventListener('abort', abort);
  }
}

/**
 * Gives Rust's answer, or a failure. `takeItem` gives each item once, and parses it only then.
 * @param {{ cwd?: unknown, signal?: any }} options
 * @param {object} question
 * @returns {Promise<Failure | { answer: any, takeItem: (index: number) => ChangelogCommit }>}
 */
async function ask({ cwd, signal }, question) {
  const isSignal = ['addEventListener', 'removeEventListener', 'throwIfAborted'].every(
    (method) => typeof signal?.[method] === 'function',
  );
  if (!isSignal && !check.isAbsent(signal)) throw check.mismatch('signal', SIGNAL, signal);
  const env = Object.entries(process.env).filter(([, value]) => value !== undefined);
  const request = {
    cwd: resolve(optionalForGit(cwd, 'cwd') ?? '.'),
    isCwdGiven: !check.isAbsent(cwd),
    env: env.map(([name, value]) => [name, String(value).toWellFormed()]),
    question,
  };
  const reply = await run(toJson(request, 'options'), signal ?? undefined);
  const answer = JSON.parse(reply.takeJson());
  if ('because' in answer) return answer;
  return {
    answer,
    takeItem(index) {
      const { commit, revertedBy } = answer.items[index];
      return { ...commit, record: fromStored(reply.takeRecord(index)), ...(revertedBy && { revertedBy }) };
    },
  };
}

/** @type {(failure: Failure) => Unreadable} */
const unreadable = ({ because }) => ({ read: false, because });

/** @type {(answer: object) => boolean} */
const wasRead = (answer) => check.object(answer, 'answer').read !== false;

module.exports = { ask, forGit, optionalForGit, unreadable, wasRead };
