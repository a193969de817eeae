import { InputError } from '../problem.js';
import { isObject, scalarText } from '../validation.js';
import { listed, plainName, quote } from '../words.js';
import { isShowable } from './labels.js';
import { blankRow, fillIn, SPARSE_FIELDS, type Field, type Row, type TableMapping } from './mapping.js';

/** Each entry lists fields of which one must be there. */
export type Needs = readonly (readonly Field[])[];

const MOST_REMEMBERED_NAMES = 10_000;
const LIKELY_COLUMNS: Partial<Record<Field, RegExp>> = {
  id: /(^|-)(id|idx|name)$/,
  truth: /truth|true|gold|expected|target|real|actual|^label$|^is-vuln/,
  verdict: /verdict|pred|identified|flagged|result|^vuln/,
};

/** A header may be commented out, as OWASP Benchmark's is. */
export function columnName(name: string): string {
  return plainName(name.replace(/^\s*#/, ''));
}

/** Whether a value is the one that a mapping's `where` asks for. */
export function isWanted(value: string, wanted: string): boolean {
  return value.trim().toLowerCase() === wanted.trim().toLowerCase();
}

/** Finds the fields of a row among a record's own names, by the plain names or by a mapping. */
export class Picker {
  readonly seen = new Set<Field>();
  private readonly names = new Map<string, string>();
  private readonly fieldsByKey = new Map<string, Field | null>();
  private readonly mapped: [Field, string][] | undefined;

  constructor(
    private readonly mapping: TableMapping,
    private readonly plainFields: readonly Field[],
  ) {
    this.mapped = mapping.fields && (Object.entries(mapping.fields) as [Field, string][]);
  }

  /** Undefined for a record that `where` leaves out. */
  pick(record: unknown, defaults?: Row): Row | undefined {
    if (!isObject(record)) throw new InputError('A row must be an object with named fields.');
    for (const path in this.mapping.where) {
      const text = scalarText(this.valueAt(record, path)) ?? '';
      if (!isWanted(text, this.mapping.where[path])) return undefined;
    }
    const row = this.mapped ? this.mappedRow(record, this.mapped) : this.plainRow(record);
    if (defaults) fillIn(row, defaults);
    return Object.assign(row, this.mapping.constants);
  }

  /** By a name as it stands, or else by a dotted path. */
  valueAt(record: unknown, path: string): unknown {
    const whole = this.member(record, path);
    if (whole !== undefined || !path.includes('.')) return whole;
    return path
      .split('.')
      .reduce((inner, name) => (inner === null ? null : this.member(inner, name)), record);
  }

  /** The needs that neither `found` fields nor constants meet. */
  unmet(needs: Needs, found: (field: Field) => boolean): Needs {
    return needs.filter(
      (choices) => !choices.some((field) => found(field) || this.mapping.constants?.[field]),
    );
  }

  /** A mapped name that no row has is a typo, and would quietly change the score. Returns notices for those that may not be. */
  checkMappedNames(columns: readonly string[], isHeader: boolean): string[] {
    const sparse: readonly Field[] = isHeader ? [] : SPARSE_FIELDS;
    return (this.mapped ?? [])
      .filter(([field]) => !this.seen.has(field))
      .map(([field, path]) => {
        const lost = `The mapping takes \`${field}\` from ${quote(path)}, which no row has.`;
        if (sparse.includes(field)) return lost;
        throw new InputError(`${lost} ${found(columns)}`);
      });
  }

  missingColumns(unmet: Needs, columns: readonly string[], isTruth: boolean): InputError {
    const named = unmet.map(([field]) => quote(this.mapping.fields?.[field] ?? field));
    const names = columns.filter(isShowable).map((name) => name.replace(/^\s*#/, '').trim());
    const guess = (field: Field): string =>
      names.find((name) => LIKELY_COLUMNS[field]?.test(plainName(name))) ?? 'COLUMN';
    // A harness log brings its own answers, so its mapping names only the task's fields.
    const wanted = (['id', 'truth', 'verdict'] as const).filter((field) => this.plainFields.includes(field));
    const entries = `fields: { ${wanted.map((field) => `${field}: ${guess(field)}`).join(', ')} }`;
    const advice = this.mapped
      ? 'Correct the mapping.'
      : `Set \`mapping\` to a file that names them, such as ${quote(isTruth ? `truth: { ${entries} }` : entries)}.`;
    return new InputError(`There is no ${listed(named, 5, 'or')} field. ${found(columns)} ${advice}`);
  }

  private plain(name: string): string {
    let plain = this.names.get(name);
    if (plain === undefined) {
      plain = columnName(name);
      if (this.names.size < MOST_REMEMBERED_NAMES) this.names.set(name, plain);
    }
    return plain;
  }

  private fieldNamed(key: string): Field | null {
    let field = this.fieldsByKey.get(key);
    if (field === undefined) {
      const name = columnName(key);
      field = this.plainFields.find((known) => known === name) ?? null;
      if (field !== null) this.seen.add(field);
      if (this.fieldsByKey.size < MOST_REMEMBERED_NAMES) this.fieldsByKey.set(key, field);
    }
    return field;
  }

  private member(parent: unknown, name: string): unknown {
    if (typeof parent !== 'object' || parent === null) return undefined;
    const members = parent as Record<string, unknown>;
    if (Object.hasOwn(members, name)) return members[name];
    const wanted = this.plain(name);
    for (const key in members) if (this.plain(key) === wanted) return members[key];
    return undefined;
  }

  private mappedRow(record: Record<string, unknown>, mapped: [Field, string][]): Row {
    const row = blankRow();
    for (const [field, path] of mapped) {
      const value = this.valueAt(record, path);
      if (value === undefined) continue;
      row[field] = value;
      this.seen.add(field);
    }
    return row;
  }

  private plainRow(record: Record<string, unknown>): Row {
    const row = blankRow();
    for (const key in record) {
      const field = this.fieldNamed(key);
      if (field === null) continue;
      if (row[field] !== undefined && row[field] !== record[key]) {
        throw new InputError(
          `Two fields could be \`${field}\`. Rename one, or name the right one in a mapping.`,
        );
      }
      row[field] = record[key];
    }
    return row;
  }
}

function found(columns: readonly string[]): string {
  const names = columns
    .map((name) => name.trim())
    .filter((name) => isShowable(name) && /^[\p{L}\p{N}#_ ./-]+$/u.test(name));
  return names.length === 0 ? 'No names were found.' : `Found: ${listed(names.map(quote), 30)}.`;
}
