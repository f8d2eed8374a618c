import fc from 'fast-check'
import { expect, test } from 'vitest'
import { english } from '../../system/testing/english'
import { problemsFrom } from '../testing/fixtures'
import { mergeDelta } from './merge'
import { listRequirements } from './outline'
import { parseDelta } from './parse'

const block = (name, rule = 'hold') =>
  `### Requirement: ${name}\nIt SHALL ${rule}.\n\n#### Scenario: Usual\n- it works\n`
const spec = (...blocks) => `# Notes\n\n## Requirements\n\n${blocks.join('\n')}\n## Later\nKept.\n`
const section = (kind, ...blocks) => `## ${kind} Requirements\n${blocks.join('\n')}\n`
const rename = (from, to) =>
  section('RENAMED', `- FROM: \`### Requirement: ${from}\`\n- TO: \`### Requirement: ${to}\``)
const BASE = spec(block('A'), block('B'), block('C'))
const request = { baseFile: 'base.md', deltaFile: 'delta.md', capability: 'notes' }
const merge = (delta, base = BASE) => mergeDelta({ ...request, base, delta })

test('merges in the fixed order, whatever the order of the file', () => {
  const delta = [
    section('ADDED', block('A', 'be new')),
    section('MODIFIED', block('Z', String.raw`match \d and $&`)),
    section('REMOVED', '### Requirement: B\n**Reason**: unused'),
    rename('A', 'Z'),
  ]
  const merged = merge(delta.join(''))
  expect(merged.text).toBe(
    spec(block('Z', String.raw`match \d and $&`), block('C'), block('A', 'be new')),
  )
  expect(merged.delta.operations.map(({ kind }) => kind)).toEqual([
    'RENAMED',
    'REMOVED',
    'MODIFIED',
    'ADDED',
  ])
  expect(merged.warnings).toEqual([])
})

test('changes only the requirements concerned, in the line ends of the spec', () => {
  const fates = fc.array(fc.constantFrom('keep', 'RENAMED', 'REMOVED', 'MODIFIED'), {
    minLength: 1,
    maxLength: 6,
  })
  const lineEnd = fc.constantFrom('\n', '\r\n')
  const property = fc.property(fates, lineEnd, lineEnd, (chosen, ofSpec, ofDelta) => {
    const old = chosen.map((_, index) => block(`R${index}`, 'stay  \n\n\nodd'))
    const delta = chosen.map((fate, index) => {
      if (fate === 'RENAMED') return rename(`R${index}`, `S${index}`)
      return fate === 'keep' ? '' : section(fate, block(`R${index}`, 'change'))
    })
    const wanted = chosen.flatMap((fate, index) => {
      if (fate === 'MODIFIED') return block(`R${index}`, 'change')
      if (fate === 'RENAMED') return old[index].replace(': R', ': S')
      return fate === 'REMOVED' ? [] : old[index]
    })
    const written = delta.join('') + section('ADDED', block('New'))
    const { text } = merge(written.replaceAll('\n', ofDelta), spec(...old).replaceAll('\n', ofSpec))
    expect(text).toBe(spec(...wanted, block('New')).replaceAll('\n', ofSpec))
  })
  fc.assert(property, { seed: 7, numRuns: 200 })
})

test('starts a missing spec, with the purpose that the delta gives', () => {
  const delta = `# Delta: notes\n\n## Purpose\nKeep notes.\n\n${section('ADDED', block('A'))}`
  expect(mergeDelta({ ...request, base: undefined, delta }).text).toBe(
    `# notes Specification\n\n## Purpose\n\nKeep notes.\n\n## Requirements\n\n${block('A')}`,
  )
})

test('merges into a spec without a Requirements section, as cc-spec writes them', () => {
  const delta = section('MODIFIED', block('A', 'change')) + section('ADDED', block('B'))
  expect(merge(delta, block('A')).text).toBe(`${block('A', 'change')}\n${block('B')}`)
})

test('reads Chinese, full-width and lower-case forms, and skips examples', () => {
  const delta = [
    '## 重命名需求\n- 从：### 需求：甲\n- 到：### 需求：乙',
    '## removed requirements\n- `### requirement: B`',
    '## 新增需求\n### 需求：丙\n#### 场景：一\n```\n## REMOVED Requirements\n### Requirement: C\n```',
  ]
  expect(parseDelta(delta.join('\n'), 'delta.md')).toMatchObject({
    operations: [
      { kind: 'RENAMED', from: '甲', name: '乙', line: 2 },
      { kind: 'REMOVED', name: 'B', line: 5 },
      { kind: 'ADDED', name: '丙', line: 7 },
    ],
    warnings: [],
  })
})

test.each([
  ['no operations', section('ADDED', 'None'), /no operations/],
  ['no scenario', section('ADDED', '### Requirement: D\nText'), /"D" has no scenario/],
  ['a name twice', section('ADDED', block('D'), block('D')), /also ADDED on line 2/],
  ['two fates', section('REMOVED', block('A')) + section('MODIFIED', block('A')), /also REMOVED/],
  ['an old name', rename('A', 'Z') + section('MODIFIED', block('A')), /renames it/],
  ['a taken name', rename('A', 'B'), /already has "B"/],
  ['half a rename', section('RENAMED', '- FROM: `### Requirement: A`'), /no TO line/],
  ['a missing target', section('MODIFIED', block('D')), /no requirement "D"/],
  ['another letter case', section('REMOVED', block('a')), /no requirement "a"/],
  ['an existing name', section('ADDED', block('A', 'differ')), /cannot be added/],
  [
    'an emptied spec',
    section('REMOVED', ...['A', 'B', 'C'].map((name) => block(name))),
    /no requirements/,
  ],
  ['an open fence', section('ADDED', `${block('D')}\`\`\``), /never closed/],
])('refuses %s', (_, delta, message) => {
  expect(problemsFrom(() => merge(delta))[0]).toMatchObject({
    file: 'delta.md',
    line: expect.any(Number),
    message: expect.stringMatching(message),
    remedy: expect.any(String),
  })
})

test('refuses to add a requirement where a comment would hide it', () => {
  const base = `# Notes\n\n## Requirements\n\n${block('A')}\n<!-- Old:\nwords\n-->## Later\n`
  expect(problemsFrom(() => merge(section('ADDED', block('D')), base))).toMatchObject([
    {
      file: 'delta.md',
      line: 2,
      message: expect.stringMatching(/"D" would end up inside a comment/),
    },
  ])
})

test.each([
  ['a requirement in no section', `## Notes\n${block('E')}`, /"E" is in no section/],
  ['an indented requirement', '    ### Requirement: E\n', /only a part of .*"D"/],
  ['prose', '## Notes\nRemember this.\n', /2 lines from "Notes" on are not merged/],
  ['a rename in another form', section('RENAMED', '- **FROM:** A\n- **TO:** Z'), /not merged/],
  ['an absent removal', section('REMOVED', block('E')), /nothing to remove/],
  ['a rename that is done', rename('Y', 'A'), /nothing to rename/],
  ['an addition that is there', section('ADDED', block('A')), /not added again/],
  ['a lost scenario', section('MODIFIED', block('A').replace('Usual', 'Rare')), /loses .*"Usual"/],
])('warns of %s', (_, part, message) => {
  expect(english(merge(section('ADDED', block('D')) + part).warnings)).toMatchObject([
    { file: 'delta.md', message: expect.stringMatching(message) },
  ])
})

test('reads a heading that was pasted with zero-width and non-breaking spaces', () => {
  const delta = section('ADDED', block('D'), `\u200b${block('Two\u00a0words')}`)
  expect(parseDelta(delta, 'f').operations.map(({ name }) => name)).toEqual(['D', 'Two words'])
})

test('lists the requirements of a spec', () => {
  expect(listRequirements(spec(block('A'), `\`\`\`\n${block('X')}\`\`\``, block('B')))).toEqual([
    { name: 'A', line: 5 },
    { name: 'B', line: 18 },
  ])
})
