import { InputError, placed } from '../problem.js';
import { quote } from '../words.js';
import { Cells } from './cells.js';
import { findDialect, forEachCsvRow } from './csv.js';
import { FIELDS, TASK_FIELDS, type Field, type TableMapping } from './mapping.js';
import { columnName, Picker, type Needs } from './picker.js';
import { RecordPicker, type RowHandler, type Table } from './record-picker.js';

/** OWASP Benchmark's `expectedresults` file is read as it comes. */
const OWASP_TRUTH: TableMapping = {
  fields: { id: 'test name', category: 'category', truth: 'real vulnerability', 'true-cwe': 'cwe' },
};

function unmetBy(header: readonly string[], { mapping, needs }: Table): Needs {
  const names = header.map(columnName);
  const columnOf = (field: Field): string | undefined => (mapping.fields ? mapping.fields[field] : field);
  return new Picker(mapping, []).unmet(needs, (field) => names.includes(columnName(columnOf(field) ?? '\0')));
}

export async function forEachTableRow(file: string, given: Table, handle: RowHandler): Promise<void> {
  const owasp = { ...given, mapping: { ...given.mapping, ...OWASP_TRUTH } };
  const tables = given.isTruth && !given.mapping.fields ? [given, owasp] : [given];
  const tableFor = (header: string[]): Table | undefined =>
    tables.find((table) => unmetBy(header, table).length === 0);
  const dialect = await findDialect(file, (header) => tableFor(header) !== undefined);
  const { header } = dialect;
  const table = tableFor(header);
  const line = dialect.titleLines + 1;
  if (!table && header.some((name) => /^(true|false|yes|no|0|1)$/i.test(name))) {
    throw new InputError(
      'The first row holds values. Add a header that names the columns, such as `id,truth,verdict`.',
      { line },
    );
  }
  if (!table)
    throw placed(
      new Picker(given.mapping, given.isTruth ? TASK_FIELDS : FIELDS).missingColumns(
        unmetBy(header, given),
        header,
        given.isTruth,
      ),
      { line },
    );

  const { fields, where = {} } = table.mapping;
  const wanted = [...(fields ? Object.values(fields) : FIELDS), ...Object.keys(where)].map(columnName);
  const used = header
    .map((name, at) => ({ name: columnName(name), at }))
    .filter(({ name }) => wanted.includes(name));
  const twice = used.find(({ name }, at) => used.findIndex((other) => other.name === name) < at);
  if (twice) throw new InputError(`Two columns are named ${quote(twice.name)}. Rename one.`, { line });
  const needed = table.needs.flat().map((field) => columnName(fields?.[field] ?? field));
  const leastCells = Math.max(...used.filter(({ name }) => needed.includes(name)).map(({ at }) => at + 1));

  const rows = new RecordPicker(table);
  const cells = new Cells(table.mapping, dialect.separator === ';');
  const cutOff = (size: number): InputError =>
    new InputError(`The row has ${size} of the header's ${header.length} cells. The file may be cut off.`);
  const last = { size: 0, line };
  const ended = await forEachCsvRow(file, dialect, (values, rowLine) => {
    if (values.length < leastCells) throw cutOff(values.length);
    last.size = values.length;
    last.line = rowLine;
    const record: Record<string, string> = {};
    for (const { name, at } of used) record[name] = values[at] ?? '';
    const row = rows.pick(record);
    if (row) handle(row, cells, rowLine);
  });
  // Some writers drop a row's empty last cells, but they still end the row.
  if (!ended && used.some(({ at }) => at >= last.size)) throw placed(cutOff(last.size), { line: last.line });
  rows.finish(header);
}
