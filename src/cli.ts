#!/usr/bin/env node
import { isMainThread } from 'node:worker_threads';
import { runCommand } from './command/main.js';

// The bundle is also the second thread's entry: a separate file would hold a second copy of the reader.
if (isMainThread) process.exitCode = await runCommand(process.argv.slice(2), new URL(import.meta.url));
else await (await import('./read/helper-thread.js')).helpRead();
