import { InputError } from '../problem.js';
import type { Cells } from './cells.js';
import { FIELDS, TASK_FIELDS, type Field, type Row, type TableMapping } from './mapping.js';
import { Picker, type Needs } from './picker.js';

export interface Table {
  mapping: TableMapping;
  needs: Needs;
  isTruth: boolean;
  notices?: string[];
}

export type RowHandler = (row: Row, cells: Cells, line: number) => void;

export function noRows({ mapping }: Table): InputError {
  const filter = mapping.where ? " that the mapping's `where` keeps" : '';
  return new InputError(`The file has no rows${filter}. Check that the benchmark ran to its end.`);
}

/** Checks what only the whole file can show: that rows exist, and that some row had each needed field. */
export class RecordPicker {
  private readonly picker: Picker;
  private columns: string[] | undefined;
  private kept = 0;

  constructor(
    private readonly table: Table,
    plainFields: readonly Field[] = table.isTruth ? TASK_FIELDS : FIELDS,
  ) {
    this.picker = new Picker(table.mapping, plainFields);
  }

  pick(record: unknown, defaults?: Row): Row | undefined {
    const row = this.picker.pick(record, defaults);
    if (row === undefined) return undefined;
    if (this.kept++ === 0) {
      this.columns = Object.keys(record as object);
      // A row with no verdict is merely unanswered, so that need is settled at the end.
      const unmet = this.picker.unmet(this.table.needs, (field) => row[field] !== undefined);
      if (unmet.some(([field]) => field !== 'verdict')) throw this.missing(unmet);
    }
    return row;
  }

  finish(): void {
    if (this.columns === undefined) throw noRows(this.table);
    const notices = this.picker.checkMappedNames(this.columns, false);
    this.table.notices?.push(...notices);
  }

  checkNeeds(): void {
    const unmet = this.picker.unmet(this.table.needs, (field) => this.picker.seen.has(field));
    if (unmet.length > 0) throw this.missing(unmet);
  }

  private missing(unmet: Needs): InputError {
    return this.picker.missingColumns(unmet, this.columns ?? [], this.table.isTruth);
  }
}
