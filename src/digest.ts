/** The crypto module is slow to load, and most checks hash nothing. */
export function sha256(content: Uint8Array | string): string {
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(content).digest('hex');
}
