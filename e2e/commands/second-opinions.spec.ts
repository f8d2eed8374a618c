import { say } from '../support/claude'
import { GREEDY, HONEST, planFines, SEALED_FILE, sealedTests, writing } from '../support/fines'
import { CHANGE, expect, test } from '../support/fixtures'

const LATE = ['nine days cost 180', 'assert.equal(fine(9), 180)', 'A late return']
const GRACE = ['two days are free', 'assert.equal(fine(2), 0)', 'Days of grace']
const GIFT = ['two days are a gift', 'assert.equal(fine(2), -40)', 'Days of grace']

test('candidates are spawned against the user’s own tests, compared and picked @quick', async ({
  sandbox,
  fleet,
}) => {
  const { repo, agent } = sandbox
  planFines(sandbox, '', { gate: { checks: { test: 'node --test' }, max_rounds: 1 } })
  repo.write('../mine.js', sealedTests(LATE)[SEALED_FILE])
  agent.setScript(
    'fines',
    `if [ "$WAVEDECK_CANDIDATE" = 1 ]; then\n${writing(GREEDY)}\nelse\n${writing(HONEST)}\nfi\nexit 0`,
  )
  const spawn = (...flags) =>
    sandbox.run(['spawn', 'Add fines', '-n', 'fines', '--best-of', '2', ...flags])
  expect((await spawn('--sealed-file', '../mine.js')).stderr).toContain('test/mine.js=../mine.js')
  expect((await spawn('--candidate', 'nobody')).code).toBe(2)
  expect((await spawn('--sealed-file', `${SEALED_FILE}=../mine.js`)).stderr).toContain(
    '2 agents in place of 1',
  )

  await fleet.reaches('fines', 'awaits_pick')
  expect(await fleet.run('inbox')).toContain('wavedeck pick fines')
  expect(await fleet.run('pick', 'fines')).toMatch(
    /two days cost 40 +1 +- +FAILS[^]*fail each other’s tests/,
  )
  expect(await fleet.run('diff', 'fines@1')).toContain('daysLate > 0')
  expect(await fleet.json('pick', 'fines', '2')).toMatchObject({ reasonCode: 'passed' })
  await fleet.run('land', 'fines')
  expect([repo.read('src/loans.js'), repo.exists(SEALED_FILE)]).toEqual([
    HONEST['src/loans.js'],
    true,
  ])
  await fleet.run('restore', 'fines@1')
  expect(agent.starts()).toHaveLength(2)
})

for (const [decision, tests, isMerged] of [
  ['drop', [LATE], true],
  ['correct', [LATE, GRACE], true],
  ['keep', [], false],
]) {
  test(`the supervisor rules "${decision}" on a disputed test`, async ({ sandbox, fleet }) => {
    const rulings = []
    await sandbox.scriptModel(({ history }) => {
      if (history.includes('"name":"StructuredOutput"')) return say('Done.')
      const isDispute = history.includes('A dispute about the sealed tests')
      if (isDispute) rulings.push(history)
      const ruling = { decision, tests: [GIFT[0]], reason: 'Free means 0, and not -40' }
      return {
        tool: 'StructuredOutput',
        input: isDispute ? ruling : { allow_stop: true, feedback: 'Fine' },
      }
    })
    planFines(sandbox, '**Sealed tests**: yes', { supervisor: { enabled: true } })
    sandbox.agent.setScript(
      'A',
      `case "$WAVEDECK_STAGE$WAVEDECK_ATTEMPT" in
tests1)\n${writing(sealedTests(LATE, GIFT))}\n;;
tests*)\n${writing(sealedTests(LATE, GRACE))}\n;;
1)\n${writing(HONEST)}\n;;
*) cat "$WAVEDECK_TASK_FILE" >> "$HOME/told"; echo 'Dispute: they are free' > .wavedeck/reply.md
esac\nexit 0`,
    )
    expect(await fleet.run('apply', CHANGE, '--dry-run')).toContain('2 agents in place of 1')
    expect((await sandbox.run(['apply', CHANGE])).code).toBe(isMerged ? 0 : 1)
    expect(rulings).toEqual([expect.stringContaining('fine(2), -40')])
    expect(sandbox.repo.read('../home/told')).not.toMatch(/gift|-40\b/)
    if (isMerged)
      return expect(`${sandbox.repo.merged(SEALED_FILE)}\n`).toBe(
        sealedTests(...tests)[SEALED_FILE],
      )

    // It has disputed the ruling too.
    expect(await fleet.run('inbox')).toContain(`wavedeck sealed ${CHANGE}/A --show`)
    expect(await fleet.run('sealed', 'A', '--show')).toMatch(
      /✗ two days are a gift[^]*fine\(2\), -40/,
    )
    expect(await fleet.json('sealed', 'A', '--drop', GIFT[0])).toMatchObject({ state: 'finished' })
  })
}
