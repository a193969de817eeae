import { isMainThread } from 'node:worker_threads';

// The bundle is also the second thread's entry, and that thread has no use for the toolkit.
if (isMainThread) await (await import('./github/main.js')).runAction(new URL(import.meta.url));
else await (await import('./read/helper-thread.js')).helpRead();
