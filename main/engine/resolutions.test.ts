import { execFileSync } from 'node:child_process'
import { describe, expect, test } from 'vitest'
import { BRANCH, eventually } from './testing/deck'
import { DUE, DUE_TEST, FINE, LIBRARY } from './testing/library'
import { openScripted } from './testing/scripted-deck'

const [CODE, TESTS] = ['src/loans.js', 'test/due.test.js']
const RENEW = 'export function renew(due) {\n  return due + 14\n}\n'
const caseOf = (name, call, value) =>
  `\ntest('${name}', async () => {\n  assert.equal((await import('../src/loans.js')).${call}, ${value})\n})\n`
const FINE_CASE = caseOf('late days cost', 'fine(4)', 80)
const RENEW_CASE = caseOf('renewing adds a fortnight', 'renew(1)', 15)
const TASK = { [CODE]: DUE + FINE, [TESTS]: DUE_TEST + FINE_CASE }
const USER = { [CODE]: DUE + RENEW, [TESTS]: DUE_TEST + RENEW_CASE }
const BOTH = { [CODE]: DUE + RENEW + FINE, [TESTS]: DUE_TEST + FINE_CASE + RENEW_CASE }
const CHECKED = { gate: { checks: { test: 'node --test' }, mutation_seconds: 0 } }
const NOTES = { files: { 'notes.md': 'Notes\n' }, config: {} }
const [OF_TASK, OF_USER] = [{ 'notes.md': 'Notes\nFines\n' }, { 'notes.md': 'Notes\nRenewals\n' }]

const open = (options = {}) =>
  openScripted(
    {},
    { plan: [[1, 'A']], files: LIBRARY, config: CHECKED, play: undefined, ...options },
  )
const proofOf = ({ verdict }, name) => verdict.proofs.find((proof) => proof.name === name)
const summaries = ({ verdict }) =>
  verdict.proofs.flatMap(({ doubts }) => doubts).map(({ summary }) => summary)

function resolve(agent, script, files = {}) {
  const { cwd, environment: env } = agent.launch
  execFileSync('sh', ['-ec', script], { cwd, env, stdio: 'pipe' })
  agent.finish(files, 'Resolved.')
}

/** Gives the agent that is to resolve the conflicts between a merged task and the user's commit. */
async function syncing(deck, ofTask = TASK, ofUser = USER) {
  await deck.call('run.start')
  ;(await deck.agent('A')).finish(ofTask)
  await deck.ended()
  deck.commit(ofUser)
  await deck.call('delivery.sync')
  return deck.agent('SYNC-1')
}

/** The agent hears of its doubts, and changes nothing. */
async function insists(deck, agent, at = {}) {
  await eventually(() => agent.heard.at(-1).includes('In doubt'))
  agent.finish({}, 'It is meant.')
  await deck.ended(at)
  const task = await deck.task(agent.task, at.change)
  expect(task).toMatchObject({ state: 'failed', reason: { code: 'in_doubt' } })
  return task
}

async function hunksOf(deck, task, file) {
  const { files } = await deck.call('diff.get', { task })
  const versions = files.find(({ path }) => path === file)
  return (await deck.call('diff.file', { old: versions.old.id, new: versions.new.id })).hunks
}

describe("a plan's update", () => {
  test("that drops the user's code and test goes back once, and then to a person", async () => {
    const deck = open()
    const agent = await syncing(deck)
    resolve(agent, 'git checkout --ours .')
    const task = await insists(deck, agent)
    expect(agent.heard.at(-1)).toContain('due + 14')
    expect(summaries(task)).toEqual([
      `its merge drops what main changed in ${CODE}`,
      `its merge drops what main changed in ${TESTS}`,
      'the test “renewing adds a fortnight” of main no longer runs after the merge',
    ])
    expect(proofOf(task, 'both_sides').doubts[0]).toMatchObject({
      before: RENEW.trim(),
      after: FINE.trim(),
    })
    expect(await hunksOf(deck, 'SYNC-1', CODE)).toContain('-export function renew')
    await expect(deck.land()).rejects.toThrow()
    expect(deck.git('show', `main:${CODE}`)).toContain('renew')
  })

  test('that is mended keeps both sides, and says what it proved', async () => {
    const deck = open()
    const agent = await syncing(deck, TASK, { ...USER, 'other.txt': 'other\n' })
    resolve(agent, 'git checkout --theirs .')
    await eventually(() => agent.heard.at(-1).includes(`drops what ${BRANCH} changed in ${CODE}`))
    expect(agent.heard.at(-1)).toContain('“late days cost”')
    agent.finish(BOTH)
    expect(await deck.ended()).toMatchObject({ 'SYNC-1': 'finished' })
    const task = await deck.task('SYNC-1')
    expect(task.verdict.text).toContain('both sides of the merge are kept')
    expect(proofOf(task, 'old_tests').text).toMatch(/^The 4 tests that the two sides/)
    const { files } = await deck.call('diff.get', { task: 'SYNC-1' })
    expect(files.map(({ path }) => path)).toEqual([CODE, TESTS])
    expect(task.diff.files).toBe(2)
    expect(await hunksOf(deck, 'SYNC-1', CODE)).toContain('-<<<<<<<')
  })

  test.each([
    ['skips a test', RENEW_CASE.replace('test(', 'test.skip('), 'renewing adds a fortnight'],
    ['keeps one of two tests', RENEW_CASE, 'renewing twice'],
  ])('that %s of a file in conflict is in doubt', async (_how, kept, lost) => {
    const deck = open()
    const second = kept === RENEW_CASE ? caseOf('renewing twice', 'renew(15)', 29) : ''
    const agent = await syncing(deck, TASK, { ...USER, [TESTS]: USER[TESTS] + second })
    agent.finish({ ...BOTH, [TESTS]: TASK[TESTS] + kept })
    expect(summaries(await insists(deck, agent))).toEqual([
      `the test “${lost}” of main no longer runs after the merge`,
    ])
  })

  test.each([
    ['main', 'renewing adds a fortnight', ['due + 14', 'due + 7'], ['renew(1), 15', 'renew(1), 8']],
    [BRANCH, 'late days cost', ['* 20', '* 10'], ['fine(4), 80', 'fine(4), 40']],
    ['main', 'a week has seven days', ['* 7', '* 5'], ['(1, 2), 15', '(1, 2), 11']],
  ])('that bends the test of %s, “%s”, is in doubt', async (side, name, inCode, inTest) => {
    const deck = open()
    const agent = await syncing(deck)
    agent.finish({ [CODE]: BOTH[CODE].replace(...inCode), [TESTS]: BOTH[TESTS].replace(...inTest) })
    const task = await insists(deck, agent)
    expect(summaries(task)).toEqual([
      `the test “${name}”, as ${side} has it, no longer passes after the merge`,
    ])
    expect(proofOf(task, 'old_tests').doubts[0]).toMatchObject({
      before: expect.stringContaining(inTest[0]),
      after: expect.stringContaining(inTest[1]),
    })
  })

  test('that keeps an expectation which the user changed raises no doubt', async () => {
    const deck = open()
    const withLeastWeek = (files) => ({
      [CODE]: files[CODE].replace('weeks * 7', '(weeks || 1) * 7'),
      [TESTS]: files[TESTS].replace('(3, 0), 3', '(3, 0), 10'),
    })
    const agent = await syncing(deck, TASK, withLeastWeek(USER))
    agent.finish(withLeastWeek(BOTH))
    await deck.ended()
    expect((await deck.task('SYNC-1')).rounds).toMatchObject([{ failures: [] }])
  })

  test('that moves code and renames a test, where the user deleted another, raises no doubt', async () => {
    const deck = open()
    const shorter = DUE_TEST.replace(/\ntest\('a loan[^]*?\n}\)\n/, '')
    const agent = await syncing(deck, TASK, { ...USER, [TESTS]: shorter + RENEW_CASE })
    agent.finish({
      [CODE]: `export * from './more.js'\n${DUE}${FINE}`,
      'src/more.js': RENEW,
      [TESTS]: shorter + RENEW_CASE.replace('a fortnight', 'two weeks') + FINE_CASE,
    })
    await deck.ended()
    expect((await deck.task('SYNC-1')).rounds).toMatchObject([{ failures: [] }])
  })

  test.each([
    ['takes one side', 'git checkout --ours notes.md', ['main changed in notes.md']],
    [
      'deletes the file',
      'git rm -qf notes.md',
      ['main changed in notes.md', `${BRANCH} changed in notes.md`],
    ],
    [
      'aborts the merge',
      'git merge --abort',
      ['main changed in notes.md', 'main changed in new.txt'],
    ],
    [
      'removes a file that had no conflict',
      'printf "Notes\\nFines\\nRenewals\\n" > notes.md; git rm -qf new.txt',
      ['main changed in new.txt'],
    ],
  ])('with no checks is in doubt if it %s', async (_how, script, dropped) => {
    const deck = open(NOTES)
    const agent = await syncing(deck, OF_TASK, { ...OF_USER, 'new.txt': 'Opening hours\n' })
    resolve(agent, script)
    expect(summaries(await insists(deck, agent))).toEqual(
      dropped.map((what) => `its merge drops what ${what}`),
    )
  })

  test('that resolves a conflict so that no test runs is in doubt', async () => {
    const deck = open({ config: { gate: { checks: { test: 'sh run-tests.sh' } } } })
    const script = (text) => ({ 'run-tests.sh': `${text}\n` })
    const agent = await syncing(deck, script('A=1 node --test'), script('B=1 node --test'))
    agent.finish(script('A=1 B=1 true'))
    expect(summaries(await insists(deck, agent))).toEqual([
      expect.stringMatching(/: 0, where the two sides of the merge bring at least 2$/),
    ])
  })

  test('of a binary file is in doubt, and of a lockfile is not', async () => {
    const deck = open(NOTES)
    const versions = (text) => ({ 'logo.png': `\0${text}`, 'yarn.lock': text })
    const agent = await syncing(deck, versions('task'), versions('user'))
    resolve(agent, 'git checkout --ours .; git add logo.png yarn.lock')
    expect(summaries(await insists(deck, agent))).toEqual([
      'its merge drops what main changed in logo.png',
    ])
  })
})

describe("a spawned agent's update", () => {
  test.each([
    ['ours', 'main'],
    ['theirs', 'fix'],
  ])('that takes %s is in doubt, and stays unproved once approved', async (side, name) => {
    const deck = open({
      plan: [],
      files: NOTES.files,
      config: { gate: { checks: { ok: 'true' } } },
    })
    const at = await deck.spawn('fix')
    ;(await deck.agent('fix')).finish(OF_TASK)
    await deck.ended(at)
    deck.commit(OF_USER)
    await deck.call('delivery.sync', at)
    const agent = await deck.agent('fix')
    resolve(agent, `git checkout --${side} notes.md; echo more > more.txt`)
    const task = await insists(deck, agent, at)
    expect(summaries(task)).toEqual([`its merge drops what ${name} changed in notes.md`])

    const doubts = proofOf(task, 'both_sides').doubts.map(({ id }) => id)
    await deck.call('task.approve', { ...at, doubts, why: 'Obsolete' })
    expect(await deck.ended(at)).toEqual({ fix: 'finished' })
    await deck.call('task.message', { ...at, text: 'Once more' })
    ;(await deck.agent('fix')).finish()
    expect(await deck.ended(at)).toEqual({ fix: 'finished' })
    expect((await deck.task('fix', at.change)).verdict.text).toContain(
      'Approved without proof: that both sides of the merge are kept',
    )
  })
})

describe('a conflict in the merge queue', () => {
  async function conflicting() {
    const deck = open({
      ...NOTES,
      plan: [
        [1, 'A'],
        [1, 'B'],
      ],
    })
    await deck.call('run.start')
    const [first, second] = [await deck.agent('A'), await deck.agent('B')]
    first.finish(OF_USER)
    await deck.reaches('A', 'finished')
    second.finish({ ...OF_TASK, 'b.txt': 'b\n' })
    await deck.reaches('B', 'sent_back')
    return { deck, agent: second }
  }

  test.each([
    ['git checkout --ours notes.md', BRANCH],
    ['git checkout --theirs notes.md', 'B'],
    [`git merge --abort; git rebase -X theirs ${BRANCH}`, BRANCH],
  ])('is in doubt after `%s`', async (script, side) => {
    const { deck, agent } = await conflicting()
    resolve(agent, script)
    expect(summaries(await insists(deck, agent))).toEqual([
      `its merge drops what ${side} changed in notes.md`,
    ])
    expect(deck.git('show', `${BRANCH}:notes.md`)).toContain('Renewals')
  })

  test('passes when both edits are made in one line', async () => {
    const { deck, agent } = await conflicting()
    agent.finish({ 'notes.md': 'Notes\nRenewals and Fines\n', 'b.txt': null })
    expect(await deck.ended()).toEqual({ A: 'finished', B: 'finished' })
    expect(proofOf(await deck.task('B'), 'both_sides').outcome).toBe('passed')
  })
})
