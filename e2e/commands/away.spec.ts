import fs from 'node:fs'
import path from 'node:path'
import { CHANGE, expect, test } from '../support/fixtures'

test('with no client, the engine tells of the end, and the summary and the inbox have the result', async ({
  sandbox,
  fleet,
}) => {
  const log = path.join(sandbox.root, 'events.jsonl')
  // It is slow, so that an engine which did not wait for it would cut it short.
  const notify = { command: `sleep 1; cat >> '${log}'` }
  sandbox.repo.plan([{ id: '01-A', wave: 1 }], {
    config: { notify, gate: { checks: { test: 'true' } } },
  })
  const events = () =>
    fs.existsSync(log)
      ? fs
          .readFileSync(log, 'utf8')
          .split('\n')
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : []

  await fleet.run('apply', CHANGE)
  await fleet.spawn('good', { script: 'hold' })
  await fleet.spawn('bad', { script: 'hold; echo "Cannot do: no database" > .wavedeck/reply.md' })
  for (const name of ['good', 'bad']) sandbox.agent.release(name)
  await expect
    .poll(
      () =>
        events()
          .map(({ event, id }) => `${event} ${id}`)
          .sort(),
      { timeout: 30_000 },
    )
    .toEqual(['needs_person bad', `run_ended ${CHANGE}`, 'run_ended bad', 'run_ended good'])
  await expect.poll(() => sandbox.processes()).toEqual([])

  const inbox = await fleet.json('inbox')
  expect(inbox).toMatchObject([
    { id: 'bad', state: 'failed' },
    {
      id: CHANGE,
      change: CHANGE,
      state: 'finished',
      reasonCode: 'passed',
      branch: `wavedeck/change/${CHANGE}`,
    },
    { id: 'good', change: null, state: 'finished', review: expect.stringMatching(/^Proved/) },
  ])
  for (const entry of inbox)
    expect(Object.keys(entry)).toEqual(expect.arrayContaining(Object.keys(inbox[0])))
  expect(await fleet.run('inbox')).toContain('wavedeck land good')

  expect(await fleet.json('summary', '--peek')).toMatchObject({
    since: null,
    merged: [{ id: `${CHANGE}/01-A`, verdict: 'proved', next: 'review' }],
    review: [
      { id: CHANGE },
      { id: 'good', command: expect.stringContaining('wavedeck diff good') },
    ],
    failed: [
      {
        id: 'bad',
        text: expect.stringContaining('no database'),
        command: expect.stringContaining('continue bad'),
      },
    ],
  })
  expect(await fleet.run('summary')).toMatch(
    /^So far: 1 merged[^]*Failed \(1\)[^]*Merged into the change \(1\)/,
  )

  await fleet.run('land', 'good')
  expect(await fleet.json('summary')).toMatchObject({
    merged: [],
    review: [{ id: CHANGE, isNew: false }],
  })
  expect((await fleet.json('summary', '--all')).merged).toHaveLength(1)
})

test('notify tries the command, and says why it fails', async ({ sandbox, fleet }) => {
  expect(await sandbox.run(['notify'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no notify.command'),
  })
  await fleet.run('config', '-s', 'notify.command=cat >&2; exit 3')
  expect(await sandbox.run(['notify'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/exited with 3.*"event":"test"/),
  })
})
