import { expect, test } from '../support/fixtures'

test('roles are set, shown and cleared, and the session file stays out of Git', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const roles = async (...args: string[]) =>
    JSON.parse((await sandbox.run(['roles', ...args, '--json'])).stdout)
  const claude = { executor: 'claude', reviewer: 'claude', documenter: 'claude' }

  expect(await roles('show')).toEqual({
    source: 'default',
    roles: { ...claude, designer: ['claude'] },
    skipped: [],
  })
  expect(await roles('init')).toMatchObject({
    created: true,
    source: `project:${repo.file('.autoflow/roles.json')}`,
  })
  expect(await roles('set', 'Executor=Codex', 'designer=claude,gemini')).toMatchObject({
    source: `session:${repo.file('.autoflow/roles.session.json')}`,
    roles: { ...claude, executor: 'codex', designer: ['claude', 'gemini'] },
  })
  expect(repo.git('status', '--porcelain', '-uall')).toBe('?? .autoflow/roles.json')

  const hidden = await sandbox.run(['roles', 'set', 'reviewer=gemini', '--project'])
  expect(hidden.stderr).toContain('.autoflow/roles.json has no effect here')
  expect(await roles('clear')).toMatchObject({ removed: true, roles: { reviewer: 'gemini' } })

  for (const [assignment, message] of [
    ['executor=windsurf', 'Use one of claude, codex, opencode, gemini, codex+opencode'],
    ['reviewer=codex+opencode', 'The reviewer cannot be'],
    ['executor=', 'Write <role>=<agent>'],
  ]) {
    const refused = await sandbox.run(['roles', 'set', assignment])
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining(message) })
  }
  const byAgent = await sandbox.run(['roles', 'clear'], { env: { WAVEDECK_TASK_ID: '01-STORE' } })
  expect(byAgent).toMatchObject({ code: 2, stderr: expect.stringContaining('An agent may not') })
})
