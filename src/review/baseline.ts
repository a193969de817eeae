import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Settings } from '../config/settings.js';
import { baselineFlaw, type Baseline } from '../gate/judge.js';
import { acceptedBy, wayThrough } from '../gate/levels.js';
import { InputError, problemOf, Unreachable } from '../problem.js';
import { findFiles, type FoundFile } from '../read/find-files.js';
import { readResults } from '../read/results.js';
import type { BaselineOrigin } from '../report/schema.js';
import type { Run } from '../task.js';
import { listed, quote } from '../words.js';
import { faultOfBase, sameContent, type Edits } from './judge-files.js';
import type { BaseCommit, Venue } from './venue.js';

export interface BaselineRequest {
  settings: Settings;
  venue: Venue;
  edits: Edits;
  /** Files that are not results, whatever a pattern matches. */
  except: string[];
  threadEntry?: URL;
}

export interface LoadedBaseline {
  baseline?: Baseline;
  origin?: BaselineOrigin;
}

async function readRuns(
  files: FoundFile[],
  { settings, threadEntry }: BaselineRequest,
  shownAs = new Map<string, string>(),
): Promise<Run[]> {
  const { mapping, options, policy } = settings;
  const { runs, problems } = await readResults(files, {
    mapping,
    truth: options.truth,
    repeats: 'counted',
    threadEntry,
  });
  const flaw = runs.map((run) => baselineFlaw(run, policy)).find((message) => message !== undefined);
  const problem = problems.at(0) ?? (flaw === undefined ? undefined : { message: flaw });
  if (!problem) return runs;
  const { message, file, line } = problem;
  throw new InputError(`The baseline cannot be used. ${message}`, {
    file: file && (shownAs.get(file) ?? file),
    line,
  });
}

/** Readers take files, so fetched bytes pass through a temporary folder. */
async function readFetched(
  fetched: Map<string, Uint8Array>,
  onDisk: FoundFile[],
  request: BaselineRequest,
): Promise<Run[]> {
  const folder = mkdtempSync(path.join(tmpdir(), 'seclens-gate-'));
  try {
    const shownAs = new Map<string, string>();
    const files = Array.from(fetched, ([name, bytes], at) => {
      const copy = path.join(folder, `${at}-${path.basename(name)}`);
      writeFileSync(copy, bytes);
      shownAs.set(copy, name);
      return { path: copy, size: bytes.length };
    });
    return await readRuns([...files, ...onDisk], request, shownAs);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function published(request: BaselineRequest): Promise<LoadedBaseline> {
  const { findBaseline, occasion } = request.venue;
  if (!findBaseline)
    return { baseline: { missing: '`baseline: auto` works only in the Action; pass `--baseline`' } };
  try {
    const found = await findBaseline();
    if ('missing' in found) return { baseline: found };
    const runs = await readFetched(new Map([['scorecard.json', found.scorecard]]), [], request);
    return { baseline: { runs }, origin: found.origin };
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    const { message } = problemOf(error);
    // A bad scorecard must not stop the branch from publishing a better one.
    if (occasion.kind === 'branch' || acceptedBy(occasion) !== undefined) {
      return { baseline: { missing: "the base's scorecard cannot be used" } };
    }
    throw new InputError(
      `${message} It is the base's scorecard, which merging replaces. ${wayThrough(occasion)}`,
    );
  }
}

/** Splits a pinned baseline into the files that the base commit holds, and the patterns that only the workspace can match. */
async function fromBase(
  patterns: string[],
  base: BaseCommit,
): Promise<{ fetched: Map<string, Uint8Array>; rest: string[] }> {
  const { pinnedFiles } = await import('./pinned.js');
  const ignore = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1));
  const fetched = new Map<string, Uint8Array>();
  const rest: string[] = [];
  for (const pattern of patterns.filter((given) => !given.startsWith('!'))) {
    const files = await pinnedFiles(base, pattern, ignore);
    if (files.size === 0) rest.push(pattern);
    for (const [name, bytes] of files) fetched.set(name, bytes);
  }
  return { fetched, rest };
}

async function pinned(patterns: string[], request: BaselineRequest): Promise<Run[]> {
  const { venue, edits, except } = request;
  const find = (given: string[]): Promise<FoundFile[]> => findFiles(given, { except, notices: [] });
  if (!venue.base) return readRuns(await find(patterns), request);

  const { fetched, rest } = await fromBase(patterns, venue.base);
  const onDisk =
    rest.length > 0 ? await find([...rest, ...patterns.filter((pattern) => pattern.startsWith('!'))]) : [];
  for (const pattern of rest) edits.added.add(pattern);
  if (fetched.size === 0) return readRuns(onDisk, request);
  return readFetched(fetched, onDisk, request).catch((error: unknown) => {
    throw faultOfBase(error);
  });
}

/** Notes which of the pull request's own baseline files differ from the base's, and returns whether any does. */
async function noteEdits(
  patterns: string[],
  files: FoundFile[],
  base: BaseCommit,
  edits: Edits,
): Promise<boolean> {
  const { fetched } = await fromBase(patterns, base);
  const originals = new Map(Array.from(fetched, ([name, bytes]) => [path.resolve(name), bytes]));
  const present = new Set(files.map((file) => path.resolve(file.path)));
  const changed = files.filter((file) => {
    const original = originals.get(path.resolve(file.path));
    return original ? !sameContent(original, readFileSync(file.path)) : originals.size > 0;
  });
  const names = [
    ...changed.map((file) => file.path),
    ...[...fetched.keys()].filter((name) => !present.has(path.resolve(name))),
  ];
  for (const name of names) edits.edited.add(name);
  return names.length > 0;
}

function isAuto(patterns: readonly string[]): boolean {
  return patterns.length === 1 && patterns[0].toLowerCase() === 'auto';
}

/** `own` are the pull request's own settings, whose baseline must be readable too: once merged, it judges everyone. */
export async function loadBaseline(request: BaselineRequest, own: Settings): Promise<LoadedBaseline> {
  const { settings, venue, edits, except } = request;
  const patterns = settings.options.baseline ?? [];
  const ownPatterns = own.options.baseline ?? [];
  const isPinned = (given: string[]): boolean => given.length > 0 && !isAuto(given);
  const files = isPinned(ownPatterns) ? await findFiles(ownPatterns, { except, notices: [] }) : [];
  const accepted = acceptedBy(venue.occasion) !== undefined;

  if (venue.base && files.length > 0) {
    const edited = await noteEdits(ownPatterns, files, venue.base, edits);
    if (!accepted && (edited || ownPatterns.join() !== patterns.join()))
      await readRuns(files, { ...request, settings: own });
  }
  if (patterns.length === 0) return {};
  if (isAuto(patterns)) return published(request);
  const runs = accepted ? await readRuns(files, request) : await pinned(patterns, request);
  return {
    baseline: { runs },
    origin: { description: listed(patterns.map(quote), 3), commit: null, url: null },
  };
}
