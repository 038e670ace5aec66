// Seeded damage to sound input. docs/architecture.md says how to run it for longer.
import fc from 'fast-check';

/** `WARDLAB_FUZZ=50` tries 50 times as many, with long runs of repeats, under another seed. */
export const EFFORT = Number(process.env.WARDLAB_FUZZ ?? 1);

const of = fc.constantFrom;
const latin1 = (text) => Buffer.from(text).toString('latin1');

const TOKENS = [
  ...' \t\n\r\0"\'`\\/,;:.-_#&*!|<>()[]{}%^=+?@0a1Aeé≥\u0301\u2028\ufeff😀',
  ...['\n\n', ' \n', '- ', ': ', '? ', '---\n', '```', '## ', '&a ', '*a', '<<: ', '!!binary '],
  ...[
    '<a>',
    '</a>',
    '<a ',
    '<![CDATA[',
    '<!--',
    '&#0;',
    '&#x110000;',
    '&amp;',
    '\\u0000',
    '\\ud800',
  ],
  ...['-1', '1e999', '2147483648', '9007199254740993', '0000', '.0', 'NaN', 'null', 'not ', '{{'],
  ...['__proto__', 'constructor', 'toString', 'length'],
].map(latin1);

/** As lengths and counts in a binary file. */
const NUMBERS = ['00', 'ff', '7f', '80', 'ffff', '00000000', 'ffffffff', 'ffffff7f', '7fffffff']
  .concat(['00e1f505', '00000001', '01000000', 'ffffffffffffff7f', 'feffffff0f'])
  .map((hex) => Buffer.from(hex, 'hex').toString('latin1'));

const BRACKETS = ['( )', '[ ]', '{ }', '<i> </i>'].map((pair) => pair.split(' '));

const place = fc.noBias(fc.integer({ min: 0, max: 2 ** 30 }));

function editsOf(mostRepeats) {
  const edit = fc.record({
    kind: of('cut', 'drop', 'insert', 'overwrite', 'overwrite', 'word', 'copy', 'repeat', 'nest'),
    at: place,
    from: place,
    length: of(1, 2, 3, 5, 8, 20, 60),
    token: fc.oneof(of(...TOKENS), of(...TOKENS), of(...NUMBERS)),
    times: of(1, 1, 1, 1, 2, 50, mostRepeats),
  });
  return fc.array(fc.noBias(edit), { minLength: 1, maxLength: 2 });
}

function applyEdit(text, { kind, length, token, times, ...places }) {
  const [at, from] = [places.at % (text.length + 1), places.from % (text.length + 1)];
  const [before, rest] = [text.slice(0, at), text.slice(at)];
  const repeated = (piece) => piece.repeat(Math.ceil(times / Math.max(1, piece.length)));
  if (kind === 'cut') return before;
  if (kind === 'drop') return before + rest.slice(length);
  if (kind === 'insert') return before + repeated(token) + rest;
  if (kind === 'overwrite') return before + token + rest.slice(token.length);
  if (kind === 'word') return before + rest.replace(/\b\w+/, () => token);
  if (kind === 'copy') return before + text.slice(from, from + length) + rest;
  if (kind === 'nest') {
    const [open, close] = BRACKETS[from % BRACKETS.length];
    const depth = Math.ceil(times / (open + close).length);
    return before + rest.replace(/\b\w+/, `${open.repeat(depth)}$&${close.repeat(depth)}`);
  }
  return before + repeated(rest.slice(0, length)) + rest;
}

/** Copies of `seeds`, as bytes, each with one or two faults. */
export function* damaged(seeds, count, mostRepeats, seed = EFFORT) {
  const samples = fc.sample(fc.tuple(place, editsOf(mostRepeats)), { seed, numRuns: count });
  for (const [choice, edits] of samples) {
    const sound = latin1(seeds[choice % seeds.length]);
    yield Buffer.from(edits.reduce(applyEdit, sound), 'latin1');
  }
}

const ODD_VALUES = [
  ...[null, true, 0, -1, 0.5, 2 ** 31, 2 ** 53 - 1, 1e308, [], {}, [null], [[]], { kind: 'x' }],
  ...['', ' ', '%', '\\', '"', "'", '(', '../..', '0', '😀', 'a'.repeat(300), 'a '.repeat(3000)],
  ...['__proto__', 'constructor', '0000-01-01', '9999-12-31', '0000-01-01T00:00:00Z'],
];

function pathsIn(value, path = []) {
  const parts = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return parts.flatMap(([key, part]) => [[...path, key], ...pathsIn(part, [...path, key])]);
}

function withValue(whole, [key, ...rest], value) {
  const part = rest.length > 0 ? withValue(whole[key], rest, value) : value;
  return Array.isArray(whole) ? whole.with(key, part) : { ...whole, [key]: part };
}

/** Copies of some JSON, each with one of its values swapped for an odd one, often of its own type. */
export function withOddValues(json, count, seed = EFFORT) {
  const paths = pathsIn(json);
  if (paths.length === 0) return [];
  const swap = of(...paths).chain((path) => {
    const sound = path.reduce((part, key) => part[key], json);
    const alike = ODD_VALUES.filter((value) => typeof value === typeof sound);
    const odd = fc.oneof(of(...ODD_VALUES), of(undefined, ...alike), of(undefined, ...alike));
    return odd.map((value) => withValue(json, path, value));
  });
  return fc.sample(fc.noBias(swap), { seed, numRuns: count });
}
