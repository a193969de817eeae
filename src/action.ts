import { isMainThread } from 'node:worker_threads';

// The bundle is also the second thread's entry, and that thread has no use for the toolkit.
if (isMainThread) void import('./github/main.js').then(({ runAction }) => runAction(process.argv[1]));
else void import('./read/helper-thread.js').then(({ helpRead }) => helpRead());
