import { expect, test } from 'vitest'
import { parseAddress } from './address'
import { overallState } from './checks'
import { checkSchema, currentChecks } from './github/checks'
import { failingPart, isPipelineOf, pipelineSchema, readChecks } from './gitlab/pipelines'

test.each([
  ['https://github.com/acme/widgets.git', 'github.com acme/widgets'],
  ['https://me:token@git.example.com:8443/acme/my.app/', 'git.example.com:8443 acme/my.app'],
  ['git@github.com:acme/widgets.git', 'github.com acme/widgets ssh'],
  ['ssh://git@git.example.com:2222/acme/shop/widgets', 'git.example.com acme/shop/widgets ssh'],
  ['work:/acme/widgets.git/', 'work acme/widgets ssh'],
  ['/srv/acme/widgets.git', undefined],
  ['C:/acme/widgets.git', undefined],
  ['file:///srv/acme/widgets.git', undefined],
  ['ssh://-oProxyCommand=x/acme/widgets', undefined],
  ['git@github.com:acme/../user', undefined],
])('the repository at %s', (address, expected) => {
  const found = parseAddress(address)
  expect(found && `${found.host} ${found.path}${found.isSsh ? ' ssh' : ''}`).toBe(expected)
})

const job = (name: string, conclusion: string | null, run: number, event = 'pull_request') => ({
  ...{ name, conclusion, startedAt: conclusion && `T${run}` },
  checkSuite: { workflowRun: { event, createdAt: `T${run}`, workflow: { name: 'CI' } } },
})
const current = (...checks) => currentChecks(checks.map((check) => checkSchema.parse(check)))
const ci = (...checks) => overallState(current(...checks))

test('CI has failed if any check has, and passes only once all have ended', () => {
  expect(ci()).toBe('none')
  expect(ci(job('a', 'SUCCESS', 1), job('b', 'SKIPPED', 1))).toBe('passed')
  expect(ci(job('a', 'SUCCESS', 1), { context: 'b', state: 'PENDING' })).toBe('pending')
  expect(ci(job('a', null, 1), job('b', 'TIMED_OUT', 1))).toBe('failed')
  expect(ci(job('a', 'SUCCESS', 1), job('b', 'CANCELLED', 1))).toBe('cancelled')
  expect(ci({ context: 'b', state: 'ERROR' })).toBe('failed')
})

test('a later run takes the place of an earlier one, in any order and before it has started', () => {
  expect(ci(job('a', 'SUCCESS', 2), job('a', 'CANCELLED', 1))).toBe('passed')
  expect(ci(job('a', 'SUCCESS', 1), job('a', 'FAILURE', 2))).toBe('failed')
  expect(ci(job('a', null, 1), job('a', 'FAILURE', 1))).toBe('pending')
  expect(ci(job('a (${{ matrix.os }})', 'CANCELLED', 1), job('a (mac)', 'SUCCESS', 2))).toBe(
    'passed',
  )
})

test("a run for another event hides no failure, and each check's name is its own", () => {
  expect(current(job('a', 'FAILURE', 1, 'push'), job('a', 'SUCCESS', 2))).toMatchObject([
    { name: 'CI / a (push)', state: 'failed' },
    { name: 'CI / a (pull_request)', state: 'passed' },
  ])
})

const pipeline = (id: number, status: string, rest = {}) =>
  pipelineSchema.parse({ id, status, project_id: 1, sha: 'a', ref: 'x', web_url: '', ...rest })

/** Answers each route with what is given for it, and any other with an empty list. */
const answering = (routes) =>
  ({
    get: async (route, schema) => schema.parse(routes[route]),
    list: async (route, item) => (routes[route] ?? []).map((each) => item.parse(each)),
  }) as never

test("GitLab's optional jobs hold nothing up, and a child pipeline's failure is its job's", async () => {
  const gitLabJob = (name: string, status: string, rest = {}) => ({
    ...{ name, status, stage: 'test', allow_failure: false, web_url: '' },
    ...rest,
  })
  const api = answering({
    'projects/1/pipelines/1/jobs': [
      gitLabJob('deploy', 'manual', { allow_failure: true }),
      gitLabJob('audit', 'failed', { allow_failure: true }),
      gitLabJob('sign-off', 'manual'),
    ],
    'projects/1/pipelines/1/bridges': [
      gitLabJob('web', 'failed', { downstream_pipeline: pipeline(2, 'failed') }),
    ],
    'projects/1/pipelines/2/jobs': [gitLabJob('unit', 'failed')],
  })
  const checks = await readChecks(api, pipeline(1, 'failed'))
  expect(checks.map(({ name, state }) => `${name}: ${state}`)).toEqual([
    'test / sign-off: pending',
    'test / audit: skipped',
    'test / deploy: skipped',
    'web / test / unit: failed',
  ])
})

test('a pipeline of the merged result counts for the commit that was merged', async () => {
  const api = answering({ 'projects/1/repository/commits/a': { parent_ids: ['base', 'old'] } })
  const merged = pipeline(1, 'success', { ref: 'refs/merge-requests/1/merge' })
  expect(await isPipelineOf(api, merged, 'old')).toBe(true)
  expect(await isPipelineOf(api, merged, 'new')).toBe(false)
})

test("GitLab's log ends with the script and the verdict, without the runner's marks", () => {
  const at = '2026-01-05T10:00:00.000000Z'
  const log = [
    `${at} 00O section_start:1:step_script[collapsed=true]\r\x1b[0K$ npm test`,
    `${at} 01E \x1b[31mexpected 2 tags\x1b[0m`,
    `${at} 00O+section_start:2:after_script\r\x1b[0K${'noise\n'.repeat(10_000)}`,
    `${at} 00O \x1b[31;1mERROR: Job failed: exit code 1`,
  ]
  expect(failingPart(log.join('\n'))).toBe(
    '$ npm test\nexpected 2 tags\n\nERROR: Job failed: exit code 1',
  )
})
