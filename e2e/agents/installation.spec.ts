import { addCli } from '../support/any-agent'
import { CHANGE, expect, test } from '../support/fixtures'
import { PINNED, type OtherCli } from '../support/install-cli'

const NAMES = { codex: 'Codex', opencode: 'OpenCode', gemini: 'Gemini CLI' }

for (const [id, name] of Object.entries(NAMES) as [OtherCli, string][]) {
  test(`a missing or logged-out ${id} is named with the remedy`, async ({ sandbox }) => {
    sandbox.repo.plan([{ id: '01-STORE', wave: 0 }], { config: { agents: { default: id } } })
    const missing = await sandbox.run(['apply', CHANGE])
    expect(missing.code).toBe(2)
    expect(missing.stderr).toContain(`${name} was not found`)
    expect(missing.stderr).toContain(`npm install -g ${PINNED[id].name}`)

    await addCli(sandbox, id)
    expect((await sandbox.run(['doctor'])).stdout).toMatch(
      new RegExp(`${name}.*${PINNED[id].version}[^]*Run \`${id}`),
    )
    const loggedOut = await sandbox.run(['apply', CHANGE])
    expect(loggedOut.code).toBe(2)
    expect(loggedOut.stderr).toContain(`${name} is not logged in`)
    expect(await sandbox.statuses()).toEqual({ '01-STORE': 'pending' })
  })
}
