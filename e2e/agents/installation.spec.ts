import '../support/raw-imports'
import { codex } from '../../main/agents/codex/codex'
import { gemini } from '../../main/agents/gemini/gemini'
import { inspectCli } from '../../main/agents/installation'
import { openCode } from '../../main/agents/opencode/opencode'
import { addCli } from '../support/any-agent'
import { CHANGE, expect, test } from '../support/fixtures'
import { PINNED, type OtherCli } from '../support/install-cli'

for (const cli of [codex, openCode, gemini]) {
  const id = cli.id as OtherCli

  test(`a missing or logged-out ${id} is named with the remedy`, async ({ sandbox }) => {
    sandbox.repo.plan([{ id: '01-STORE', wave: 0 }], { config: { agents: { default: id } } })
    const missing = await sandbox.run(['apply', CHANGE])
    expect(missing.code).toBe(2)
    expect(missing.stderr).toContain(`${cli.name} was not found`)
    expect(missing.stderr).toContain(`npm install -g ${PINNED[id].name}`)

    await addCli(sandbox, id)
    expect(await inspectCli(cli, sandbox.env, sandbox.repo.path)).toEqual({
      found: true,
      version: PINNED[id].version,
      isTooOld: false,
      loggedIn: false,
      remedy: expect.stringContaining(`Run \`${id}`),
    })
    const loggedOut = await sandbox.run(['apply', CHANGE])
    expect(loggedOut.code).toBe(2)
    expect(loggedOut.stderr).toContain(`${cli.name} is not logged in`)
    expect(await sandbox.statuses()).toEqual({ '01-STORE': 'pending' })
  })
}
