#!/usr/bin/env node
import { isMainThread } from 'node:worker_threads';
import { runCommand } from './command/main.js';

// The bundle is also the second thread's entry: a separate file would hold a second copy of the reader.
if (isMainThread)
  void runCommand(process.argv.slice(2), process.argv[1]).then((code) => (process.exitCode = code));
else void import('./read/helper-thread.js').then(({ helpRead }) => helpRead());
