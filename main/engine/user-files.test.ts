import { expect, test } from 'vitest'
import { builtInTemplate } from '../specs/templates'
import { planOf } from '../specs/testing/fixtures'
import { CHANGE, openDeck, PLAN_FILE } from './testing/deck'

const FOLDER = `.cc-spec/changes/${CHANGE}`
const DELTA = `${FOLDER}/specs/notes/spec.md`
const SPEC = '.cc-spec/specs/notes/spec.md'
const CONFIG = '.cc-spec/config.yaml'
const DONE = planOf([[0, 'A']]).replace('[ ]', '[x]')
const requirement = (...scenarios) =>
  `### Requirement: Tags\nA note SHALL have tags.\n${scenarios.map((name) => `#### Scenario: ${name}\n- ok\n`).join('')}`
/** As a pager colours it: each word by itself, also in the middle of an id or a box. */
const coloured = (text) => text.replace(/\w+|[#[\]]+/g, '\x1b[38;5;81m$&\x1b(B\x1b[m')

test('files with colour codes read like clean ones, and keep the codes through an edit', async () => {
  const plan = planOf([
    [0, '01-A'],
    [1, '02-B', '01-A', 'done'],
  ]).replaceAll('Do it', 'Do it (verify: `make test`)')
  const files = {
    [PLAN_FILE]: plan,
    [CONFIG]: 'gate:\n  checks:\n    test: make test\n',
    [`${FOLDER}/proposal.md`]: '## Open questions\n- [ ] How many?\n',
    [DELTA]: `## ADDED Requirements\n${requirement('Usual')}`,
  }
  const deck = openDeck({ files })
  const read = async () => {
    const { tasks, problems, warnings, workflow } = await deck.view()
    const { questions, requirements } = workflow
    return {
      tasks,
      problems,
      warnings,
      questions,
      requirements,
      ...(await deck.call('init.propose')),
    }
  }
  const clean = await read()
  expect(clean).toMatchObject({ checks: { test: 'make test' }, requirements: [{ name: 'Tags' }] })
  for (const [name, text] of Object.entries(files)) deck.repository.write(name, coloured(text))
  expect(await read()).toEqual(clean)

  await deck.call('plan.edit', { operation: { op: 'add_item', task: '02-B', text: 'More' } })
  expect(deck.repository.read(PLAN_FILE)).toBe(`${coloured(plan)}- [ ] More\n`)
})

test('an archive drops only the scenarios that are named, and counts those that share a name', async () => {
  const base = `# Notes\n\n## Requirements\n\n${requirement('Usual', 'Usual', 'Rare', 'Kept')}`
  const delta = `## MODIFIED Requirements\n${requirement('Usual', 'Kept', 'New')}`
  const deck = openDeck({ plan: DONE, files: { [SPEC]: base, [DELTA]: delta } })
  const { losses } = await deck.call('archive.preview')
  expect(losses.map(({ scenario }) => scenario)).toEqual(['Usual', 'Rare'])

  await expect(deck.call('archive.apply')).rejects.toThrow('drop the scenario "Usual"')
  await expect(deck.call('archive.apply', { drop: [losses[0]] })).rejects.toThrow('"Rare"')
  expect(deck.repository.read(SPEC)).toBe(base)
  await deck.call('archive.apply', { drop: losses })
  expect(deck.repository.read(SPEC)).toContain(requirement('Usual', 'Kept', 'New'))
})

test.each(['en', 'zh'])(
  'the %s delta template counts once its example is filled in',
  async (language) => {
    const template = builtInTemplate('delta', language)
    const fill = (text) => text.replace(/Requirement: .*/, 'Requirement: Tags')
    const commented = `${template.replace('-->\n', '')}-->\n`
    const deck = openDeck({ plan: DONE })
    const preview = (delta) => {
      deck.repository.write(DELTA, delta)
      return deck.call('archive.preview')
    }

    expect((await preview(template)).specs).toEqual([])
    expect((await preview(commented)).specs).toEqual([])
    expect((await preview(fill(template))).specs).toMatchObject([
      { operations: [{ name: 'Tags' }] },
    ])
    await expect(preview(fill(commented))).rejects.toThrow('inside a comment')
    await expect(preview(template + requirement('Usual'))).rejects.toThrow("the template's example")

    const real = `## ADDED Requirements\n${requirement('Usual').replace('Tags', 'Real')}`
    await expect(preview(fill(commented) + real)).rejects.toThrow('inside a comment')
    const { specs, warnings } = await preview(`<!--\n${requirement('Later')}-->\n${real}`)
    expect(specs).toMatchObject([{ operations: [{ name: 'Real' }] }])
    expect(warnings).toContainEqual(expect.objectContaining({ file: DELTA, line: 2 }))
  },
)

test('a setting is checked against the file as it is now', async () => {
  const deck = openDeck({ config: { gate: { max_rounds: 4 }, worktree: { copy: ['a', 'c'] } } })
  const set = (key, value, was) =>
    deck.call('config.set', { values: { [key]: value }, was: { [key]: was } })

  await expect(set('gate.max_rounds', 5, 3)).rejects.toThrow('was changed to "4"')
  await expect(set('gate.checks.lint', 'make', 'mak')).rejects.toThrow('was removed')
  await set('gate.max_rounds', 5, 4)
  await set('worktree.copy', ['b', 'd'], ['a', 'b'])
  expect(await deck.call('config.list')).toEqual(
    expect.arrayContaining([
      { key: 'gate.max_rounds', value: 5, isSet: true },
      { key: 'worktree.copy', value: ['c', 'd'], isSet: true },
    ]),
  )
})
