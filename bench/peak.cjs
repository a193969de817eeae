// Preloaded into each timed process, to report its peak memory in kilobytes on descriptor 3.
process.on('exit', () => require('node:fs').writeSync(3, `${process.resourceUsage().maxRSS}\n`));
