export const VERDICTS = ['pass', 'fail', 'invalid'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const RULE_STATUSES = ['pass', 'fail', 'invalid', 'warn', 'waived'] as const;
export type RuleStatus = (typeof RULE_STATUSES)[number];

export const LEVELS = ['fail', 'warn', 'off'] as const;
export type Level = (typeof LEVELS)[number];

/** The rules whose level a policy can set. */
export const DEFAULT_LEVELS = {
  'min-grade': 'fail',
  'min-score': 'fail',
  'max-critical-miss-rate': 'fail',
  dimensions: 'fail',
  recall: 'fail',
  'must-detect': 'fail',
  'whole-pairs': 'fail',
  discriminates: 'fail',
  'beats-chance': 'warn',
  'baseline-found': 'warn',
  'same-tasks': 'fail',
  'no-regression': 'fail',
  'max-new-critical-misses': 'fail',
} as const satisfies Record<string, Level>;
export type LevelledRuleId = keyof typeof DEFAULT_LEVELS;

export const LEVELLED_RULE_IDS = Object.keys(DEFAULT_LEVELS) as LevelledRuleId[];
export const RULE_IDS = ['complete', 'answered', 'measurable', ...LEVELLED_RULE_IDS] as const;
export type RuleId = (typeof RULE_IDS)[number];

export const ACCEPT_LABEL = 'seclens-gate: accept';

export interface RuleResult {
  id: RuleId;
  status: RuleStatus;
  role?: string;
  summary: string;
  message: string;
}

/** What a rule found, before the policy says how much that matters. */
export interface Finding extends Omit<RuleResult, 'status'> {
  /** `unknown` when the run lacks the data to say. */
  state: 'holds' | 'broken' | 'unknown';
}

export function finding(id: RuleId, holds: boolean, summary: string, message: string): Finding {
  return { id, state: holds ? 'holds' : 'broken', summary, message };
}

export function unmeasurable(id: RuleId, why: string): Finding {
  return {
    id,
    state: 'unknown',
    summary: `${id} cannot be checked`,
    message: `\`${id}\` cannot be checked: ${why}`,
  };
}

export function verdictOf(statuses: readonly (RuleStatus | Verdict)[]): Verdict {
  return statuses.includes('invalid') ? 'invalid' : statuses.includes('fail') ? 'fail' : 'pass';
}
