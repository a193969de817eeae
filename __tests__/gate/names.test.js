import { runNames } from '../../src/gate/matching.js';

const namesOf = (identities) => [
  ...runNames(
    identities.map((own) => ({ identity: { model: 'a', prompt: null, layer: null, mode: null, ...own } })),
  ).values(),
];

test.each([
  ['other models need no qualifier', [{ prompt: 'terse' }, { model: 'b', prompt: 'long' }], ['a', 'b']],
  [
    "only what differs among a model's runs is named",
    [{ prompt: 'terse', mode: 'open' }, { prompt: 'long', mode: 'open' }, { model: 'b' }],
    ['a · terse', 'a · long', 'b'],
  ],
  [
    'a qualifier that one run lacks is named as absent',
    [{ layer: 'tool-use', mode: 'guided' }, { layer: 'code-in-prompt' }],
    ['a · tool-use · guided', 'a · code-in-prompt · no mode'],
  ],
  [
    'names that would collide are numbered',
    [{ prompt: 'no prompt' }, {}],
    ['a · no prompt', 'a · no prompt (2)'],
  ],
])('%s', (_, identities, names) => {
  expect(namesOf(identities)).toEqual(names);
});
