import { Readable } from 'node:stream';
import Papa from 'papaparse';
import { holdToLimit } from '../limits.js';
import { InputError } from '../problem.js';
import { chunksOf, headOf } from './bytes.js';

const SEPARATORS = [',', ';', '\t', '|'];
const MOST_TITLE_LINES = 30;

export interface Dialect {
  separator: string;
  newline: '\n' | '\r';
  header: string[];
  /** How many lines stand above the header. */
  titleLines: number;
  /** False when no row holds the needed columns. `header` is then the widest row near the top. */
  found: boolean;
}

/** The header is the first row that holds the needed columns, under the separator that the library finds in it. */
export async function findDialect(file: string, isHeader: (names: string[]) => boolean): Promise<Dialect> {
  const head = await headOf(file);
  const newline = /^[^\n]*?\r(?!\n)/.test(head) ? '\r' : '\n';
  const candidates = head.split(newline, MOST_TITLE_LINES).map((line, titleLines): Dialect => {
    const { data, meta } = Papa.parse<string[]>(line.trimEnd(), { delimitersToGuess: SEPARATORS });
    const header = (data.at(0) ?? []).map((name) => name.trim());
    return { separator: meta.delimiter, newline, header, titleLines, found: isHeader(header) };
  });
  const width = ({ header }: Dialect): number => header.filter((name) => name !== '').length;
  return (
    candidates.find(({ found }) => found) ??
    candidates.slice(0, 5).reduce((a, b) => (width(b) > width(a) ? b : a))
  );
}

async function* textBelowHeader(file: string, { newline, titleLines }: Dialect): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let linesToSkip = titleLines + 1;
  for await (const chunk of chunksOf(file)) {
    let text = decoder.decode(chunk, { stream: true });
    for (; linesToSkip > 0 && text.includes(newline); linesToSkip--)
      text = text.slice(text.indexOf(newline) + 1);
    if (linesToSkip === 0 && text !== '') yield text;
  }
  decoder.decode();
}

function linesSpanned(cells: readonly string[], newline: string): number {
  let lines = 1;
  for (const cell of cells) for (let at = -1; (at = cell.indexOf(newline, at + 1)) >= 0;) lines++;
  return lines;
}

/**
 * Streams the rows below the header, and returns whether the last one ends in a line break.
 * Blank rows, and the header again where files were joined, are passed over.
 */
export function forEachCsvRow(
  file: string,
  dialect: Dialect,
  handle: (cells: string[], line: number) => void,
): Promise<boolean> {
  const { header, newline } = dialect;
  const source = Readable.from(textBelowHeader(file, dialect));
  let line = dialect.titleLines + 2;
  let fed = 0;
  let ended = true;

  const take = (cells: string[]): void => {
    const lines = linesSpanned(cells, newline);
    holdToLimit('lines', line);
    if (cells.some((cell, at) => at >= header.length && cell.trim() !== '')) {
      throw new InputError(
        `The row has ${cells.length} cells, and the header ${header.length}. Quote each cell that holds the separator, with no space before the quote.`,
      );
    }
    const isBlank = cells.every((cell) => cell.trim() === '');
    if (!isBlank && !header.every((name, at) => name === cells.at(at)?.trim())) handle(cells, line);
    line += lines;
  };

  return new Promise((resolve, reject) => {
    source.on('data', (text: string) => {
      fed += text.length;
      ended = text.endsWith(newline);
    });
    Papa.parse<string[]>(source, {
      delimiter: dialect.separator,
      newline,
      chunk: ({ data, errors, meta }) => {
        data.forEach((cells, row) => {
          if (errors.some((error) => error.row === row)) {
            throw new InputError(
              'A quoted cell is not closed properly. The file may be cut off; a quote inside a cell must be doubled.',
            );
          }
          take(cells);
        });
        holdToLimit('line', fed - meta.cursor);
      },
      complete: () => resolve(ended),
      error: (error) => {
        source.destroy();
        reject(error instanceof InputError ? new InputError(error.message, { line }) : error);
      },
    });
  });
}
