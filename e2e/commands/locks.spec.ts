import { SwapRecord } from '../../main/system/swap-record'
import { CHANGE, expect, isAlive, test } from '../support/fixtures'

const foreignLock = (startedAt: Date, minutes: number) =>
  JSON.stringify({
    task_id: 'A',
    agent_id: 'agent-other',
    hostname: 'elsewhere',
    started_at: startedAt.toISOString(),
    timeout_minutes: minutes,
  })

test('a holder that is robbed stops its agent, and goes on once the new lease has run out @quick', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  const script = '[ $WAVEDECK_ATTEMPT != 1 ] || { echo half > partial.txt; hold; }'
  repo.plan([{ id: 'A', wave: 1, script }], { config: { lock: { timeout_minutes: 0.02 } } })
  const apply = sandbox.start(['apply', CHANGE])
  await agent.holding('A')

  const record = new SwapRecord(repo.file(`.cc-spec/locks/${CHANGE}/.A`))
  await expect
    .poll(() => record.swap(record.read().version, foreignLock(new Date(), 0.05)))
    .toBe(true)
  await apply.printed(/Stopped here, because agent-other on elsewhere took its lock/)
  expect(isAlive(agent.starts()[0].pid)).toBe(false)
  expect(await apply.finished).toMatchObject({ code: 0 })
  expect(agent.starts()).toHaveLength(2)
  expect(repo.mergedFiles()).toContain('partial.txt')
})

for (const cleansUp of [true, false]) {
  test(`with cleanup_on_start ${cleansUp}, an expired lock ${cleansUp ? 'goes' : 'stays'}, and a live one shows`, async ({
    sandbox,
  }) => {
    const { repo } = sandbox
    const tasks = ['A', 'B'].map((id) => ({ id, wave: 1 }))
    repo.plan(tasks, { config: { lock: { cleanup_on_start: cleansUp } } })
    repo.write('.cc-spec/locks/A.lock', foreignLock(new Date(0), 30))
    repo.write('.cc-spec/locks/B.lock', foreignLock(new Date(), 30))

    const { stdout } = await sandbox.run(['status', '--json'])
    expect(JSON.parse(stdout)).toMatchObject([
      { holder: { agent: 'agent-other', host: 'elsewhere' } },
    ])
    await sandbox.run(['apply', CHANGE, '--skip-locked'])
    expect(repo.mergedFiles().filter((name) => name.endsWith('.txt'))).toEqual(['A.txt'])
    expect(repo.exists('.cc-spec/locks/A.lock')).toBe(!cleansUp)
  })
}
