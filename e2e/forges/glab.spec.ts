import fs from 'node:fs'
import path from 'node:path'
import { testForge } from '../commands/any-forge'
import { applied, json, refused } from '../commands/delivering'
import { expect, test } from '../support/fixtures'
import { GitLab } from '../support/forges/gitlab'
import type { Sandbox } from '../support/sandbox'
import { installProgram } from '../support/install-program'

async function start(sandbox: Sandbox, place: { host?: string; folder?: string } = {}) {
  return GitLab.start(sandbox, { program: await installProgram('glab'), ...place })
}

testForge((sandbox, host) => start(sandbox, { host }))

test('a pipeline counts only for its own commit, and can fail without a job that does', async ({
  sandbox,
}) => {
  await applied(sandbox, [{ id: '01-A', wave: 0 }])
  const gitLab = await start(sandbox)
  gitLab.report('test', 'SUCCESS')
  expect(await json(sandbox, 'pr')).toMatchObject({ forge: 'gitlab', ci: 'passed', decision: null })

  gitLab.pipeline = { sha: gitLab.remote.git('rev-parse', 'main') }
  expect(await json(sandbox, 'pr', 'status')).toMatchObject({ ci: 'none', checks: [] })
  gitLab.pipeline = { status: 'failed' }
  const { code, stdout } = await sandbox.run(['pr', 'status'])
  expect(stdout).toMatch(/^!1 Add tags[^]*CI \/ test +passed\nPipeline +failed/)
  expect(code).toBe(1)
})

test('a GitLab may have a port of its own, and be served from a folder', async ({ sandbox }) => {
  await applied(sandbox, [{ id: '01-A', wave: 0 }])
  const gitLab = await start(sandbox, { host: 'code.example.test:8443', folder: 'tools/git' })
  const url = gitLab.addIssue(5, 'Slow list')

  expect((await json(sandbox, 'specify', '--issue', url)).change).toBe('5-slow-list')
  expect(await json(sandbox, 'pr', 'add-tags')).toMatchObject({
    url: 'https://code.example.test:8443/tools/git/acme/shop/widgets/-/merge_requests/1',
  })
})

test('a missing login, connection or glab is named, by doctor too, and nothing is pushed', async ({
  sandbox,
}) => {
  await applied(sandbox, [{ id: '01-A', wave: 0 }])
  const gitLab = await start(sandbox)
  const examined = async () => {
    const { stdout } = await sandbox.run(['doctor', '--json', '--no-try'])
    return JSON.parse(stdout).find(({ name }) => name === 'GitLab CLI')
  }
  sandbox.env.GITLAB_HOST = 'code.example.test'
  expect(await examined()).toMatchObject({ status: 'ok', version: expect.stringMatching(/^1\./) })

  sandbox.env.GITLAB_TOKEN = 'expired'
  await refused(sandbox, ['pr'], /glab auth login --hostname code\.example\.test/, 2)
  expect(await examined()).toMatchObject({ status: 'warning', remedy: 'Run `glab auth login`.' })
  gitLab.goOffline()
  await refused(sandbox, ['pr'], /GitLab could not be reached/, 2)
  expect(gitLab.branches()).toEqual(['main'])

  fs.rmSync(path.join(sandbox.bin, 'glab'))
  sandbox.repo.git('remote', 'set-url', 'origin', 'git@gitlab.com:acme/widgets.git')
  const { stderr } = await sandbox.run(['pr'], { env: { PATH: sandbox.bin } })
  expect(stderr).toContain("GitLab's command line, `glab`, was not found")
})
