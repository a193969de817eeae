import { closest } from 'fastest-levenshtein';
import { plainName, quote, quotePlace } from './words.js';

/** Why input could not be read. The message never holds a model's text. */
export interface Problem {
  message: string;
  file?: string;
  line?: number;
}

export type Place = Omit<Problem, 'message'>;

/** The one error that users can fix. It makes the verdict `invalid`. */
export class InputError extends Error {
  constructor(
    message: string,
    readonly place: Place = {},
  ) {
    super(message);
  }

  get problem(): Problem {
    return { message: this.message, ...this.place };
  }
}

/** Something outside the repository could not be fetched. No label or edit gets past it. */
export class Unreachable extends InputError {}

/** Gives an `InputError` the place that its thrower could not know. Any other error passes through. */
export function placed(error: unknown, place: Place): unknown {
  return error instanceof InputError ? new InputError(error.message, { ...place, ...error.place }) : error;
}

/** Rethrows what is not the user's to fix. */
export function problemOf(error: unknown): Problem {
  if (error instanceof InputError) return error.problem;
  throw error;
}

export function describeProblem({ message, file, line }: Problem): string {
  if (file === undefined) return message;
  return `${quotePlace(file, line)}: ${message}`;
}

export function didYouMean(name: string, valid: readonly string[]): string {
  const plainNames = valid.map(plainName);
  const nearest = closest(plainName(name.slice(0, 100)), plainNames);
  return `Did you mean ${quote(valid[plainNames.indexOf(nearest)])}?`;
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
