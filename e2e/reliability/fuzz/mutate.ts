import type { Random } from './random'

/** What means something to Markdown, YAML, JSON, a terminal or JavaScript. */
const TOKENS = [
  ...[
    '\n',
    '\n\n',
    '\r\n',
    '\r',
    ' ',
    '  ',
    '\t',
    '\u00a0',
    '\u3000',
    '\u200b',
    '\ufeff',
    '\u2028',
  ],
  ...[
    '|',
    '\\|',
    '｜',
    '|---|',
    '#',
    '## ',
    '### ',
    '#### ',
    '---',
    '===',
    '> ',
    '- ',
    '* ',
    '1. ',
  ],
  ...['```', '~~~', '`', '<!--', '-->', '**', '*', '_', '~~', '<br>', '<', '>', '\\', '&amp;'],
  ...[
    '(',
    ')',
    '（',
    '）',
    '[',
    ']',
    '{',
    '}',
    '"',
    "'",
    ',',
    '，',
    '.',
    ':',
    '：',
    ';',
    '-',
    '/',
    '..',
  ],
  ...[
    '- [ ] ',
    '- [x] ',
    '[-]',
    '&a ',
    '*a',
    '<<: ',
    '? ',
    '!!binary ',
    '!!set ',
    '|-',
    '%YAML 1.1',
  ],
  ...[
    '0',
    '1',
    '-1',
    '9999',
    '1e999',
    '99999999999999999999',
    'null',
    '~',
    'true',
    '.nan',
    'a',
    'A',
  ],
  ...['__proto__', 'constructor', 'toString', '$&', '{{x}}', '\0', '\x1b[', '\x1b]0;', '\x07'],
  ...['中', '✅', '🟨', '\ud83d', '\u0301', '\ufe0f', 'İ', 'ß', '\u202e', '→', '–'],
]

/** Long enough that work which grows with the square of the input takes seconds. */
const LONG_RUN = 100_000

type Mutation = (text: string, random: Random, samples: string[]) => string

const splice = (text: string, at: number, length: number, inserted = '') =>
  text.slice(0, at) + inserted + text.slice(at + length)

/** Syntax sits at the edges of words and lines, so most places are there. */
function placeIn(text: string, random: Random): number {
  const at = random.below(text.length + 1)
  if (random.oneIn(4)) return at
  const edge = text.indexOf(random.pick([' ', ' ', '\n']), at)
  return edge === -1 ? text.length : edge + random.below(2)
}

function pieceOf(text: string, random: Random, most: number): string {
  const at = placeIn(text, random)
  return text.slice(at, at + 1 + random.below(most))
}

const onLines =
  (change: (lines: string[], at: number, random: Random, samples: string[]) => unknown): Mutation =>
  (text, random, samples) => {
    const lines = text.split('\n')
    change(lines, random.below(lines.length), random, samples)
    return lines.join('\n')
  }

const insertToken: Mutation = (text, random) =>
  splice(text, placeIn(text, random), random.below(2) * random.below(8), random.pick(TOKENS))

const MUTATIONS: Mutation[] = [
  insertToken,
  insertToken,
  insertToken,
  (text, random) => splice(text, placeIn(text, random), 1 + random.below(20)),
  (text, random) => text.slice(0, placeIn(text, random)),
  (text, random, samples) =>
    splice(text, placeIn(text, random), 0, pieceOf(random.pick(samples), random, 60)),
  (text, random) => text.replaceAll(pieceOf(text, random, 6) || '\n', () => random.pick(TOKENS)),
  (text, random) => text.replaceAll('\n', random.pick(['\r\n', '\r', '\n\n', ' \n', '\n  '])),
  onLines((lines, at) => lines.splice(at, 1)),
  onLines((lines, at, random) => lines.splice(random.below(lines.length), 0, lines[at])),
  onLines((lines, at, random) =>
    lines.splice(random.below(lines.length), 0, ...lines.splice(at, 1)),
  ),
  onLines((lines, at, random, samples) =>
    lines.splice(at, 0, random.pick(random.pick(samples).split('\n'))),
  ),
]

function insertRun(text: string, random: Random): string {
  const units = [
    random.pick(TOKENS),
    random.pick(TOKENS) + random.pick(TOKENS),
    pieceOf(text, random, 12) || ' ',
    `${random.pick(text.split('\n'))}\n`,
  ]
  const unit = random.pick(units)
  const length = random.oneIn(6) ? LONG_RUN : random.below(2000)
  return splice(text, placeIn(text, random), 0, unit.repeat(Math.ceil(length / unit.length)))
}

export function mutateText(text: string, random: Random, samples: string[] = [text]): string {
  const mutations = random.some(random.oneIn(4) ? 12 : 3, () => random.pick(MUTATIONS))
  const mutated = mutations.reduce((sofar, mutation) => mutation(sofar, random, samples), text)
  return random.oneIn(10) ? insertRun(mutated, random) : mutated
}

/** Mostly damages the text of a sample, and sometimes the way that it is saved. */
export function mutateFile(samples: string[], random: Random): Buffer {
  const text = mutateText(random.pick(samples), random, samples)
  if (!random.oneIn(10)) return Buffer.from(text)
  const encoding = random.pick(['utf8', 'utf16le', 'latin1'] as const)
  const bytes = Buffer.from(random.pick(['', '\ufeff']) + text, encoding)
  if (random.oneIn(2)) bytes[random.below(bytes.length)] = random.below(256)
  return bytes
}

const ODD_VALUES = [
  ...['null', 'true', '0', '-1', '1.5', '1e308', '-1e308', '1e999', '""', '[]', '{}', '[null]'],
  ...['{"toString":0}', '{"__proto__":{"a":1}}', `${'['.repeat(20_000)}${']'.repeat(20_000)}`],
]

/** JSON that is still JSON, with some of its values changed, replaced or left out. */
export function mutateJson(value: unknown, random: Random): string {
  if (random.oneIn(30)) return random.pick(ODD_VALUES)
  if (typeof value === 'string')
    return JSON.stringify(random.oneIn(5) ? mutateText(value, random) : value)
  if (typeof value !== 'object' || value === null) return JSON.stringify(value)
  if (Array.isArray(value)) return `[${value.map((item) => mutateJson(item, random)).join()}]`
  const fields = Object.entries(value)
    .filter(() => !random.oneIn(30))
    .map(([key, field]) => `"${key}":${mutateJson(field, random)}`)
  return `{${fields.join()}}`
}
