import { amount, dollars } from '../words.js';

/** A dimension's raw value is mapped linearly from `worst`..`best` to 0..1. */
export interface Scale {
  worst: number;
  best: number;
  unit?: string;
}

export const SHARE: Scale = { worst: 0, best: 1 };
export const SIGNED: Scale = { worst: -1, best: 1 };

export function lowerUpTo(cap: number, unit?: string): Scale {
  return { worst: cap, best: 0, unit };
}

export function higherUpTo(cap: number, unit?: string): Scale {
  return { worst: 0, best: cap, unit };
}

export function normalize(raw: number, { worst, best }: Scale): number {
  return Math.min(1, Math.max(0, (raw - worst) / (best - worst)));
}

export function denormalize(normalized: number, { worst, best }: Scale): number {
  return worst + normalized * (best - worst);
}

export function showRaw(raw: number, { unit }: Scale): string {
  if (unit === 'dollars') return dollars(raw);
  const number = Math.abs(raw) > 1 ? amount(raw) : raw.toFixed(3);
  return unit === undefined ? number : `${number} ${unit}`;
}
