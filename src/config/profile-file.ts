import * as z from 'zod/mini';
import { DIMENSIONS } from '../score/dimensions.js';
import type { Profile } from '../score/roles.js';
import { isObject, suggesting } from '../validation.js';
import { plainName } from '../words.js';
import { number, sectionOf, text } from './values.js';

/** The authors' profiles write a dimension as `{ weight, name }`. */
const weight = z.pipe(
  z.transform((given) => (isObject(given) ? given.weight : given)),
  number.check(z.refine((value) => value > 0, 'must be above 0')),
);

const shape = {
  role: text.check(
    z.refine((id) => /^[a-z][\w -]{0,63}$/i.test(id), 'must be a short name of letters, digits and `_`'),
  ),
  name: z.optional(text),
  description: z.optional(z.string()),
  dimensions: sectionOf(
    DIMENSIONS.map(({ id }) => id),
    weight,
  ).check(z.refine((weights) => Object.keys(weights).length > 0, 'must weigh at least one dimension')),
  version: z.optional(z.unknown()),
  categories: z.optional(z.unknown()),
};

export const profileFileSchema: z.ZodMiniType<Profile> = z.pipe(
  z.strictObject(shape, suggesting(Object.keys(shape))),
  z.transform(({ role, name, description, dimensions }) => ({
    role: plainName(role).replaceAll('-', '_'),
    name: (name ?? role).replace(/[`\s]+/g, ' ').slice(0, 80),
    description: description?.trim() ?? '',
    dimensions,
  })),
);
