import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { checked } from '../validation.js';
import { byText } from '../words.js';
import type { Batch } from './batch.js';
import { Cells } from './cells.js';
import type { ReadContext } from './context.js';
import { measure } from './labels.js';
import { TASK_FIELDS } from './mapping.js';
import { RecordPicker } from './record-picker.js';
import { isPromptName, needsOf, RowGrader } from './rows.js';
import { forEachRecord, originOf, type Source } from './source.js';

/** promptfoo also sets `error` when an assertion merely fails. */
const PROVIDER_ERROR = 2;

const optionalText = z.nullish(z.string());
const members = z.nullish(z.record(z.string(), z.unknown()));

const rowSchema = z.compile(
  z.object({
    provider: z.object({ id: z.string(), label: optionalText }),
    prompt: z.object({ raw: optionalText, label: optionalText, display: optionalText }),
    promptIdx: z.nullish(z.number()),
    vars: members,
    testCase: z.nullish(z.object({ vars: members, metadata: members })),
    response: z.nullish(
      z.object({
        output: z.optional(z.unknown()),
        error: z.optional(z.unknown()),
        cached: z.nullish(z.boolean()),
        tokenUsage: z.nullish(z.object({ total: z.nullish(measure) })),
      }),
    ),
    cost: z.nullish(measure),
    latencyMs: z.nullish(measure),
    failureReason: z.nullish(z.number()),
    error: z.optional(z.unknown()),
  }),
);

type PromptfooRow = z.output<typeof rowSchema>;

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** An HTTP provider's id is its URL, which may hold a key. */
function modelOf({ provider }: PromptfooRow): string {
  return provider.label || provider.id.replace(/(?<=:\/\/)[^/]*@/, '').replace(/(?<=:\/\/.*)[?#].*/, '');
}

function hasErrored({ failureReason, response, error }: PromptfooRow): boolean {
  // Before there was a `failureReason`, an error was a row with no output.
  if (failureReason === undefined || failureReason === null)
    return Boolean(response?.error ?? error) && !response?.output;
  return failureReason === PROVIDER_ERROR;
}

export async function readPromptfoo(source: Source, batch: Batch, context: ReadContext): Promise<void> {
  const rows = new RecordPicker(
    { mapping: context.mapping, needs: needsOf(context), isTruth: false },
    TASK_FIELDS,
  );
  const cells = new Cells(context.mapping);
  const grader = new RowGrader(batch, originOf(source), context);
  const prompts = new Map<string, { name: string; column: number; named: boolean }>();

  const promptOf = ({ prompt, promptIdx }: PromptfooRow): string => {
    const label = prompt.label ?? prompt.display ?? '';
    let known = prompts.get(label);
    if (!known) {
      // Without a label of the user's, the label is the template.
      const named = label !== '' && isPromptName(label) && !label.includes(prompt.raw || '\0');
      prompts.set(
        label,
        (known = { name: named ? label : digest(label), column: promptIdx ?? prompts.size, named }),
      );
    }
    known.column = Math.min(known.column, promptIdx ?? Infinity);
    return known.name;
  };

  await forEachRecord(source, (record, line) => {
    const given = checked(rowSchema, record, { advice: 'Export the evaluation from promptfoo again.' });
    const { response, testCase } = given;
    const vars = testCase?.vars ?? given.vars;
    const row = rows.pick(
      { vars, metadata: testCase?.metadata, ...testCase?.metadata, ...given.vars, ...vars },
      {
        model: modelOf(given),
        prompt: promptOf(given),
        answer: response?.output ?? null,
        error: hasErrored(given),
        cost: given.cost,
        seconds: (given.latencyMs ?? 0) / 1000,
        tokens: response?.tokenUsage?.total,
      },
    );
    if (!row) return;
    // promptfoo's own ids change from run to run; a test's variables do not.
    row.id ??= `vars-${digest(JSON.stringify(Object.entries(vars ?? {}).sort(([a], [b]) => byText(a, b))))}`;
    grader.add(row, cells, line, response?.cached === true);
  });
  rows.finish();

  [...prompts.values()]
    .sort((a, b) => a.column - b.column)
    .forEach(({ name, named }, position) => {
      for (const { identity } of batch.drafts)
        if (!named && identity.prompt === name) identity.prompt = `prompt ${position + 1}`;
    });
}
