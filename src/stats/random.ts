/** Uniform on [0, 1). */
export type Random = () => number;

/** Mulberry32: small, fast and the same on every platform. */
export function seededRandom(seed: number): Random {
  const state = Int32Array.of(seed);
  return () => {
    const step = (state[0] + 0x6d2b79f5) | 0;
    state[0] = step;
    let mixed = Math.imul(step ^ (step >>> 15), 1 | step);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** FNV-1a with a final mix, so that ids that differ in one digit scatter. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (hash ^ (hash >>> 13)) >>> 1;
}
