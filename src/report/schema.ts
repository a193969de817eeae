import * as z from 'zod/mini';
import { RULE_IDS, RULE_STATUSES, VERDICTS } from '../gate/rule.js';
import { GRADES } from '../score/roles.js';
import { LAYERS, SEVERITIES } from '../task.js';

const text = z.string();
const number = z.number();
const texts = z.array(text);
const optionalText = z.nullable(text);
const optionalNumber = z.nullable(number);
const beforeAndAfter = z.object({ before: number, after: number });

function described<T extends z.ZodMiniType>(description: string, schema: T): T {
  return schema.check(z.describe(description));
}

const dimensionValue = z.union([
  z.object({ raw: number, normalized: number }),
  z.object({ raw: z.null(), excluded: described('Why the dimension is not scored.', text) }),
]);

const roleScore = z.object({
  score: number,
  grade: z.enum(GRADES),
  interval: described('The 95% interval of the score.', z.tuple([number, number])),
  scoredWeight: number,
  totalWeight: number,
  subtotals: described(
    "By family of dimensions: the weight earned, out of the family's scored weight.",
    z.record(text, z.object({ earned: number, weight: number })),
  ),
  reading: described('The strongest and weakest dimensions, and the nearest way to the next grade.', text),
  missingField: described(
    'The absent field that would bring in most weight.',
    z.nullable(z.object({ field: text, weight: number })),
  ),
});

const group = z.object({
  name: text,
  tasks: number,
  vulnerable: number,
  detected: number,
  falsePositives: number,
  f1: optionalNumber,
});

const rule = z.object({
  id: z.enum(RULE_IDS),
  status: z.enum(RULE_STATUSES),
  role: z.optional(text),
  summary: described('A few words, for a headline.', text),
  message: text,
});

const changedTask = z.object({
  id: text,
  severity: z.nullable(z.enum(SEVERITIES)),
  cwe: optionalNumber,
  category: optionalText,
});

const changedTasks = z.object({
  count: number,
  worst: described('At most 1,000 of them, worst first.', z.array(changedTask)),
});

const roleChange = z.object({
  change: number,
  p: number,
  beyondNoise: z.boolean(),
  points: described('By dimension. They add up to the change.', z.record(text, number)),
});

const change = z.object({
  baselineRun: text,
  sharedTasks: number,
  newTasks: number,
  roles: z.record(text, roleChange),
  dimensions: described('Raw values on the shared tasks.', z.record(text, beforeAndAfter)),
  falsePositives: beforeAndAfter,
  criticalMisses: z.nullable(beforeAndAfter),
  cost: described('Total dollars.', z.nullable(beforeAndAfter)),
  newlyMissed: changedTasks,
  newlyCaught: changedTasks,
  detectableRecallLoss: described('The loss of recall that would be caught four times in five.', number),
});

const trendPoint = z.object({
  commit: optionalText,
  scores: z.record(text, number),
  criticalMissRate: optionalNumber,
});

const run = z.object({
  name: text,
  model: text,
  prompt: optionalText,
  mode: optionalText,
  layer: z.nullable(z.enum(LAYERS)),
  verdict: z.enum(VERDICTS),
  tasks: number,
  repeats: number,
  counts: z.object({ tp: number, fp: number, tn: number, fn: number, errored: number, unparsed: number }),
  leaderboardScore: number,
  criticalMissRate: described('The share of critical and high vulnerabilities missed.', optionalNumber),
  criticalMisses: z.nullable(z.object({ missed: number, of: number })),
  cost: described('Total dollars.', optionalNumber),
  dimensions: z.record(text, dimensionValue),
  roles: described(
    'A role none of whose dimensions could be scored is absent.',
    z.record(text, z.optional(roleScore)),
  ),
  divergence: described(
    'The Role Divergence Index.',
    z.object({ index: number, highest: text, lowest: text }),
  ),
  categories: z.array(group),
  languages: z.array(group),
  rules: z.array(rule),
  change: described('Against the baseline, on the tasks and dimensions that both have.', z.nullable(change)),
  trend: described('Up to 100 points, oldest first. The last is this run.', z.array(trendPoint)),
});

const groupLeaders = z.object({
  name: text,
  leaders: texts,
  best: number,
  weakest: texts,
  worst: number,
  blindSpots: described('Runs that detected nothing here.', texts),
});

const comparison = z.object({
  roles: z.record(
    text,
    z.optional(
      z.object({
        best: text,
        tied: described('Runs that the paired test cannot tell apart from the best.', texts),
        apart: described('Runs whose score rests on other dimensions than most.', texts),
        ranks: z.array(z.object({ run: text, rank: number })),
        impact: described('Highest first.', z.array(z.object({ dimension: text, impact: number }))),
      }),
    ),
  ),
  leaderboardRanks: z.array(z.object({ run: text, rank: number })),
  categories: z.array(groupLeaders),
  languages: z.array(groupLeaders),
  layers: z.array(z.object({ codeInPrompt: text, toolUse: text })),
  caveats: described('Where runs were scored on different tasks or dimensions.', texts),
});

const baselineOrigin = z.object({
  description: text,
  commit: optionalText,
  url: optionalText,
});

export const reportSchema = z.object({
  schemaVersion: z.literal(1),
  verdict: z.enum(VERDICTS),
  headline: text,
  problems: described(
    'Why input could not be read.',
    z.array(z.object({ message: text, file: z.optional(text), line: z.optional(number) })),
  ),
  notices: texts,
  review: described('Whose policy judged a pull request, and the accept label.', texts),
  gatedRoles: described(
    'The first is the role of the outputs and the badge.',
    z.array(z.object({ role: text, minGrade: z.nullable(z.enum(GRADES)), minScore: optionalNumber })),
  ),
  profiles: z.array(
    z.object({ role: text, name: text, description: text, dimensions: z.record(text, z.optional(number)) }),
  ),
  runs: z.array(run),
  comparison: described('Present with two or more runs.', z.nullable(comparison)),
  audit: z.object({
    version: text,
    commit: optionalText,
    acceptedBy: optionalText,
    options: described('The options in force.', z.record(text, z.unknown())),
    command: described('Gates the same files on another machine.', optionalText),
    baseline: z.nullable(baselineOrigin),
    files: described(
      'The policy, profiles and mapping that judged.',
      z.array(z.object({ path: text, from: z.enum(['base', 'workspace']), sha256: text })),
    ),
    scorecardSha256: described('Null when no scorecard was written.', optionalText),
  }),
});

export type Report = z.infer<typeof reportSchema>;
export type RunReport = z.infer<typeof run>;
export type RoleScore = z.infer<typeof roleScore>;
export type GroupReport = z.infer<typeof group>;
export type ChangeReport = z.infer<typeof change>;
export type ChangedTasks = z.infer<typeof changedTasks>;
export type Comparison = z.infer<typeof comparison>;
export type GroupLeaders = z.infer<typeof groupLeaders>;
export type BaselineOrigin = z.infer<typeof baselineOrigin>;
