// Preloaded into each timed process, to report its peak memory in kilobytes on descriptor 3.
const { readFileSync, writeSync } = require('node:fs');

// On Linux, maxRSS also counts what the parent held when it forked.
function peak() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
}

process.on('exit', () => writeSync(3, `${peak()}\n`));
