/**
 * V8 grows its nursery when objects survive, as task results do. Parsing then streams garbage through memory that
 * no cache holds, which on a large file costs about a fifth of the time and 50 MB.
 */
export function keepNurserySmall(): void {
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString('--semi-space-growth-factor=1');
  // More garbage then reaches the old space, which by default may grow fourfold before it is swept.
  setFlagsFromString('--heap-growing-percent=60');
}
