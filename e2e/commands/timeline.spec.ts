import { CHANGE, expect, test } from '../support/fixtures'

test('the timeline outlasts its engine, and holds a second try', async ({ sandbox }) => {
  const read = async () => JSON.parse((await sandbox.run(['timeline', '--json'])).stdout)
  sandbox.repo.plan(
    [
      { id: '01-STORE', wave: 0 },
      { id: '02-PICKER', wave: 1, script: '[ "$WAVEDECK_ATTEMPT" != 1 ] || exit 0' },
    ],
    { config: { gate: { max_rounds: 1 } } },
  )
  expect((await sandbox.run(['timeline'])).stdout).toContain(`No run of ${CHANGE} is recorded.`)

  expect(await sandbox.run(['apply', CHANGE])).toMatchObject({ code: 1 })
  expect(await sandbox.run(['apply', CHANGE])).toMatchObject({ code: 0 })
  const before = await read()
  const phases = before.tasks[1].spans.map(({ phase }) => phase).filter((each) => each !== 'queued')
  expect(phases).toEqual(['working', 'gate', 'working', 'gate', 'merge'])

  await expect.poll(() => sandbox.processes()).toEqual([])
  expect(await read()).toEqual(before)
  const { stdout } = await sandbox.run(['timeline'])
  expect(stdout).toMatch(/\* 01-STORE +\.*[=#>]+/)
  expect(stdout).toContain('Critical path: 01-STORE → 02-PICKER')
  expect(await sandbox.run(['timeline', 'nothing'])).toMatchObject({ code: 2 })
})
