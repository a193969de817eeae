// Preloaded into the Action: each wait between tries is logged and ends at once.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';

timers.setTimeout = async (milliseconds) => console.log(`Skipped a wait of ${milliseconds} ms.`);
syncBuiltinESMExports();
