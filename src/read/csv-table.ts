import { InputError, placed } from '../problem.js';
import { quote } from '../words.js';
import { Cells } from './cells.js';
import { findDialect, forEachCsvRow } from './csv.js';
import { blankRow, FIELDS, TASK_FIELDS, type Field, type TableMapping } from './mapping.js';
import { columnName, isWanted, Picker, type Needs } from './picker.js';
import { noRows, type RowHandler, type Table } from './record-picker.js';

/** OWASP Benchmark's `expectedresults` file is read as it comes. */
const OWASP_TRUTH: TableMapping = {
  fields: { id: 'test name', category: 'category', truth: 'real vulnerability', 'true-cwe': 'cwe' },
};

/** A table's fields, found in a header. */
class Header {
  readonly picker: Picker;
  readonly columns: [field: Field, at: number][];

  constructor(
    readonly names: readonly string[],
    readonly table: Table,
  ) {
    const plainFields = table.isTruth ? TASK_FIELDS : FIELDS;
    const named = table.mapping.fields ?? Object.fromEntries(plainFields.map((field) => [field, field]));
    const places = Object.entries(named).map(([field, name]): [Field, number] => [
      field as Field,
      this.indexOf(name),
    ]);
    this.columns = places.filter(([, at]) => at >= 0);
    this.picker = new Picker(table.mapping, plainFields);
    for (const [field] of this.columns) this.picker.seen.add(field);
  }

  get unmet(): Needs {
    return this.picker.unmet(this.table.needs, (field) => this.picker.seen.has(field));
  }

  indexOf(name: string): number {
    return this.names.map(columnName).indexOf(columnName(name));
  }

  check(): void {
    const { names, picker, unmet, table } = this;
    if (unmet.length > 0 && names.some((name) => /^(true|false|yes|no|0|1)$/i.test(name))) {
      throw new InputError(
        'The first row holds values. Add a header that names the columns, such as `id,truth,verdict`.',
      );
    }
    if (unmet.length > 0) throw picker.missingColumns(unmet, names, table.isTruth);
    picker.checkMappedNames(names, true);
    const plain = names.map(columnName);
    const twice = this.columns.find(([, at]) => plain.lastIndexOf(plain[at]) > at);
    if (twice) throw new InputError(`Two columns are named ${quote(plain[twice[1]])}. Rename one.`);
  }

  cutOff(size: number): InputError {
    return new InputError(
      `The row has ${size} of the header's ${this.names.length} cells. The file may be cut off.`,
    );
  }
}

function headerFrom(names: readonly string[], table: Table): Header {
  const header = new Header(names, table);
  if (header.unmet.length === 0 || !table.isTruth || table.mapping.fields) return header;
  const owasp = new Header(names, { ...table, mapping: { ...table.mapping, ...OWASP_TRUTH } });
  return owasp.unmet.length === 0 ? owasp : header;
}

export async function forEachTableRow(file: string, table: Table, handle: RowHandler): Promise<void> {
  const dialect = await findDialect(file, (names) => headerFrom(names, table).unmet.length === 0);
  const header = headerFrom(dialect.header, table);
  try {
    header.check();
  } catch (error) {
    throw placed(error, { line: dialect.titleLines + 1 });
  }

  const { columns } = header;
  const { where = {}, constants } = table.mapping;
  const filters = Object.entries(where).map(([name, wanted]) => ({ at: header.indexOf(name), wanted }));
  const leastCells = Math.max(
    ...columns.map(([field, at]) => (table.needs.flat().includes(field) ? at + 1 : 0)),
  );
  const cells = new Cells(table.mapping, dialect.separator === ';');
  let last: { size: number; line: number } | undefined;
  const ended = await forEachCsvRow(file, dialect, (values, line) => {
    if (!filters.every(({ at, wanted }) => isWanted(values[at] ?? '', wanted))) return;
    if (values.length < leastCells) throw header.cutOff(values.length);
    last = { size: values.length, line };
    const row = blankRow();
    for (const [field, at] of columns) row[field] = values[at] ?? '';
    handle(Object.assign(row, constants), cells, line);
  });
  if (!last) throw noRows(table);
  const { size, line } = last;
  // Some writers drop a row's empty last cells, but they still end the row.
  if (!ended && columns.some(([, at]) => at >= size)) throw placed(header.cutOff(size), { line });
}
