import fs from 'node:fs'
import path from 'node:path'
import { BENT, BROKEN_DUE, LIBRARY, testOf } from '../../main/engine/testing/library'
import { CHANGE, changeBranch, expect, planText, test } from '../support/fixtures'
import { GitHub } from '../support/forges/github'
import { planFile } from '../support/repository'
import type { Sandbox } from '../support/sandbox'
import { commitFile, finished, json, refused, spawned } from './delivering'

const WORK = 'printf "one\\ntwo\\n" > total.txt'

/** Opens a pull request for a spawned agent or a change, built on `arrange`'s commits. */
async function proposed(
  sandbox: Sandbox,
  kind: 'agent' | 'change',
  { arrange = () => {}, config = {} } = {},
) {
  const { repo, agent } = sandbox
  if (kind === 'change') repo.plan([{ id: '01-A', wave: 0, script: WORK }], { config })
  else {
    repo.configure(config)
    repo.commit()
  }
  const gitHub = await GitHub.start(sandbox)
  arrange()
  if (kind === 'change') await json(sandbox, 'apply', CHANGE)
  const branch =
    kind === 'change'
      ? changeBranch()
      : (await spawned(sandbox, 'cart', 'Fix the total', WORK)).branch
  const target = kind === 'change' ? CHANGE : 'cart'
  await json(sandbox, 'pr', target, '--base', 'main')

  const folder = path.join(sandbox.root, 'reviewer')
  repo.git('clone', '--quiet', '--branch', branch, gitHub.remote.path, folder)
  const reviewer = sandbox.repositoryAt(folder)
  return {
    ...{ gitHub, branch, target, reviewer },
    push(file: string, text: string) {
      reviewer.write(file, text)
      reviewer.git('add', file)
      reviewer.git('commit', '--author=Reviewer <reviewer@example.test>', '-m', `Change ${file}`)
      reviewer.git('push', '--quiet')
    },
    bringIn: () => json(sandbox, 'sync', target, '--from', `origin/${branch}`),
    changedFiles: () => gitHub.remote.git('diff', '--name-only', `main...${branch}`).split('\n'),
    async followUp(script: string, attempt: number) {
      agent.setScript('cart', script)
      await json(sandbox, 'continue', 'cart', 'Once more')
      await finished(sandbox, 'cart', attempt)
    },
  }
}

function proposedWithTests(sandbox: Sandbox, kind: 'agent' | 'change') {
  for (const [file, text] of Object.entries(LIBRARY)) sandbox.repo.write(file, text)
  const config = { gate: { checks: { test: 'node --test' }, mutation_seconds: 0 } }
  return proposed(sandbox, kind, { config })
}

for (const kind of ['agent', 'change'] as const) {
  const own = kind === 'agent' ? 'cart.txt' : '01-A.txt'

  test(`a reviewer's commit does not undo an update from main, for one ${kind}`, async ({
    sandbox,
  }) => {
    const { repo } = sandbox
    const { target, push, bringIn, changedFiles } = await proposed(sandbox, kind)
    push('total.txt', 'one\nTWO\n')
    commitFile(sandbox, 'teammate.txt', 'theirs\n')
    repo.git('push', '--quiet', 'origin', 'main')
    await json(sandbox, 'sync', target)
    await refused(sandbox, ['pr', target], /never overwrites/)

    expect(await bringIn()).toMatchObject({ conflicts: [] })
    await json(sandbox, 'pr', target)
    expect(changedFiles()).toEqual([own, 'total.txt'])
    await json(sandbox, 'land', target)
    expect([repo.read('teammate.txt'), repo.read('total.txt')]).toEqual(['theirs\n', 'one\nTWO\n'])
    if (kind === 'agent') expect(repo.git('log', '-1', '--format=%s')).toBe('Fix the total')
  })

  test(`deleting a reviewer's failing test is in doubt, for one ${kind}`, async ({ sandbox }) => {
    const { target, branch, push } = await proposedWithTests(sandbox, kind)
    push('test/zero.test.js', testOf('dueDay', ['no day is zero', 'assert.ok(dueDay(0, 0))']))
    sandbox.agent.setScript(kind === 'agent' ? 'cart' : 'SYNC-1', 'rm -f test/zero.test.js')
    await sandbox.run(['sync', target, '--from', `origin/${branch}`])
    const [{ reason }] = await json(sandbox, 'inbox')
    expect(reason).toMatch(/^In doubt: .*zero/)
  })

  test(`a conflict with a reviewer that is resolved and in doubt does not come back, for one ${kind}`, async ({
    sandbox,
  }) => {
    const { agent } = sandbox
    const { target, branch, push } = await proposed(sandbox, kind)
    const [task, resolver] = kind === 'agent' ? ['cart', 'cart'] : [`${CHANGE}/01-A`, 'SYNC-1']
    const mine = 'printf "one\\nmine\\n" > total.txt'
    agent.setScript(task.split('/').at(-1), mine)
    await json(sandbox, 'rework', task, 'Once more')
    await finished(sandbox, task, 2)
    push('total.txt', 'one\ntheirs\n')
    agent.setScript(resolver, mine)
    const merge = async () => {
      const result = await sandbox.run(['sync', target, '--from', `origin/${branch}`, '--json'])
      expect(await json(sandbox, 'inbox')).toMatchObject([
        { reason: expect.stringMatching(/^In doubt: its merge drops what origin/) },
      ])
      return result.stdout + result.stderr
    }
    expect(await merge()).toContain('conflicts in total.txt')

    const marked = path.join(sandbox.root, 'marked')
    agent.setScript(resolver, `grep '^<<<<' total.txt > '${marked}'; ${mine}`)
    const starts = agent.starts().length
    expect(await merge()).toMatch(/"wasCurrent": true|has merged \S+ already/)
    expect(agent.starts()).toHaveLength(starts)
    push('review.txt', 'review\n')
    expect(await merge()).toContain('"conflicts": []')
    expect(fs.existsSync(marked) ? fs.readFileSync(marked, 'utf8') : '').toBe('')
  })

  test(`a reviewer who edits the same line twice raises no conflict, for one ${kind}`, async ({
    sandbox,
  }) => {
    const { target, push, bringIn } = await proposed(sandbox, kind)
    for (const text of ['one\nTWO\n', 'one\n2\n']) {
      push('total.txt', text)
      expect(await bringIn()).toMatchObject({ conflicts: [] })
    }
    await json(sandbox, 'land', target)
    expect(sandbox.repo.read('total.txt')).toBe('one\n2\n')
  })

  test(`a reviewer's commit does not undo the user's, which were not pushed, for one ${kind}`, async ({
    sandbox,
  }) => {
    const { repo } = sandbox
    const { target, push, bringIn, changedFiles } = await proposed(sandbox, kind, {
      arrange() {
        repo.git('switch', '--quiet', '--create', 'private')
        commitFile(sandbox, 'diary.txt', 'private\n')
      },
    })
    push('review.txt', 'review\n')
    await bringIn()
    await json(sandbox, 'pr', target)
    expect(changedFiles()).toEqual([own, 'review.txt', 'total.txt'])
    await json(sandbox, 'land', target)
    expect([repo.read('diary.txt'), repo.read('review.txt')]).toEqual(['private\n', 'review\n'])
  })
}

test("a plan's verdicts say that they do not cover a reviewer's commits", async ({ sandbox }) => {
  const { gitHub, push, bringIn } = await proposed(sandbox, 'change')
  const said = 'commits were merged in too'
  expect(gitHub.pullRequests[0].body).not.toContain(said)
  push('review.txt', 'review\n')
  await bringIn()
  await json(sandbox, 'pr', CHANGE)
  expect(gitHub.pullRequests[0].body).toContain(said)
  expect((await sandbox.run(['land', CHANGE])).stdout).toContain(said)
})

test('a push waits for a forge that still shows the commit before', async ({ sandbox }) => {
  const { gitHub, branch, followUp } = await proposed(sandbox, 'agent')
  const tip = () => gitHub.remote.git('rev-parse', branch)
  const before = tip()
  await followUp('echo later > later.txt', 2)
  let staleAnswers = 4
  Object.defineProperty(gitHub.pullRequests[0], 'head', {
    get: () => (tip() === before || staleAnswers-- > 0 ? before : undefined),
  })
  await json(sandbox, 'pr', 'cart')
  expect(await json(sandbox, 'inbox')).toEqual([])
})

test('what "Update branch" merges into a pull request is not taken for the work', async ({
  sandbox,
}) => {
  const { branch, reviewer, bringIn, changedFiles, followUp } = await proposed(sandbox, 'agent')
  reviewer.git('switch', '--quiet', 'main')
  reviewer.write('teammate.txt', 'theirs\n')
  reviewer.commit('Add theirs')
  reviewer.git('switch', '--quiet', branch)
  reviewer.git('merge', '--quiet', '--no-edit', 'main')
  reviewer.git('push', '--quiet', 'origin', 'main', branch)

  await bringIn()
  const { files } = await json(sandbox, 'diff', 'cart')
  expect(files.map(({ path }) => path)).toEqual(['cart.txt', 'total.txt'])
  await followUp('test -e teammate.txt && echo three >> total.txt', 2)
  await json(sandbox, 'pr', 'cart')
  expect(changedFiles()).toEqual(['cart.txt', 'total.txt'])
  await json(sandbox, 'land', 'cart')
  expect(sandbox.repo.read('total.txt')).toBe('one\ntwo\nthree\n')
  expect(sandbox.repo.exists('teammate.txt')).toBe(false)
})

test("a reviewer's commit does not bring back what the agent amended away", async ({ sandbox }) => {
  const { push, bringIn, changedFiles, followUp } = await proposed(sandbox, 'agent')
  push('review.txt', 'review\n')
  await followUp('git rm -q total.txt; git commit -q --amend --no-edit', 2)
  expect(await bringIn()).toMatchObject({ conflicts: [] })
  // The gate has judged all of the work, and not taken any for its base.
  expect((await json(sandbox, 'status'))[0].diff.files).toBe(2)
  await json(sandbox, 'pr', 'cart')
  expect(changedFiles()).toEqual(['cart.txt', 'review.txt'])
})

test('a merged pull request has delivered the work only if it still had it', async ({
  sandbox,
}) => {
  const { gitHub, branch, reviewer, push, followUp } = await proposed(sandbox, 'agent')
  const reasonOnceMerged = async () => {
    gitHub.pullRequests[0].state = 'MERGED'
    await json(sandbox, 'pr', 'status', 'cart')
    return (await json(sandbox, 'status'))[0].reason
  }
  push('review.txt', 'review\n')
  expect(await reasonOnceMerged()).toBe('Its pull request was merged into main')

  gitHub.remote.git('update-ref', `refs/heads/${branch}`, 'main')
  expect(await reasonOnceMerged()).toMatch(/ready for your review/)

  reviewer.git('push', '--quiet')
  await reasonOnceMerged()
  await followUp('echo later > later.txt', 2)
  const { title, body } = await json(sandbox, 'pr', 'cart', '--dry-run')
  expect(title).toBe('Follow up on "Fix the total"')
  expect(body).toContain('later.txt')
  expect(body).not.toContain('total.txt')
})

test('a pull request whose CI fails is in the inbox, also after an agent has changed nothing', async ({
  sandbox,
}) => {
  const { gitHub } = await proposed(sandbox, 'agent')
  const inbox = async () => (await sandbox.run(['inbox'])).stdout
  expect(await inbox()).not.toContain('cart')
  gitHub.report('test', 'FAILURE', 'expected 2 tags')
  await sandbox.run(['pr', 'status', 'cart'])
  expect(await inbox()).toMatch(/CI failed on its pull request[^]*wavedeck pr fix cart/)
  const failed = 'CI failed on its pull request.'
  expect(await json(sandbox, 'summary')).toMatchObject({ failed: [{ text: failed }], review: [] })
  expect(await json(sandbox, 'status')).toMatchObject([{ reason: failed }])

  sandbox.agent.setScript('cart', 'git checkout -q .')
  await json(sandbox, 'pr', 'fix', 'cart')
  await finished(sandbox, 'cart', 2)
  expect(await inbox()).toContain('CI failed on its pull request')
  expect((await json(sandbox, 'status'))[0].verdict.text).toMatch(/^The follow-up changed nothing/)
  gitHub.report('test', 'SUCCESS')
  await json(sandbox, 'pr', 'status', 'cart')
  expect(await inbox()).not.toContain('cart')
})

test('only the issues that the user chose are closed, and one that they keep open stays so', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.configure()
  repo.commit()
  const gitHub = await GitHub.start(sandbox)
  gitHub.addIssue(7, 'Wrong total')
  agent.setScript(
    'cart',
    'echo 1 > total.txt; git add total.txt; git commit -qm "Add up, fixes #7, fixes #8 and closes #99"',
  )
  const { branch } = await json(sandbox, 'spawn', 'See #8 too', '-n', 'cart', '--issue', '7')
  await finished(sandbox, 'cart')
  await json(sandbox, 'pr', 'cart')
  expect(gitHub.remote.git('log', '--format=%s', `main..${branch}`)).toBe(
    'Add up, fixes #7, fixes #8 and closes (#99)',
  )

  const [pullRequest] = gitHub.pullRequests
  const afterPush = async () => {
    await json(sandbox, 'pr', 'cart')
    return /^- (Closes|Part of) /m.exec(pullRequest.body)?.[1]
  }
  expect(await afterPush()).toBe('Closes')
  pullRequest.body = pullRequest.body.replace('Closes', 'See')
  expect([await afterPush(), await afterPush()]).toEqual(['Part of', 'Part of'])
  pullRequest.body = pullRequest.body.replace('Part of', 'Closes')
  expect(await afterPush()).toBe('Closes')
})

test('feedback goes to the task whose code was pushed, although lines have moved or a later task has failed', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.plan(
    [
      { id: '01-A', wave: 0, script: 'echo a > lines.txt' },
      { id: '02-B', wave: 1, script: 'echo b >> lines.txt' },
      { id: '03-C', wave: 2, script: 'touch broken' },
    ],
    { config: { gate: { checks: { whole: 'test ! -e broken' }, max_rounds: 1 } } },
  )
  const gitHub = await GitHub.start(sandbox)
  await sandbox.run(['apply'])
  await json(sandbox, 'pr', CHANGE, '--unfinished')

  agent.setScript('02-B', 'true')
  gitHub.report('test', 'FAILURE', 'expected 2 tags')
  expect((await json(sandbox, 'pr', 'fix', CHANGE)).tasks).toEqual(['02-B'])
  await finished(sandbox, `${CHANGE}/02-B`, 2)
  gitHub.report('test', 'SUCCESS')

  agent.setScript('01-A', 'printf "first\\na\\nb\\n" > lines.txt')
  await json(sandbox, 'rework', `${CHANGE}/01-A`, 'Add a line')
  await finished(sandbox, `${CHANGE}/01-A`, 2)
  gitHub.comment('ann', 'Why b?', { path: 'lines.txt', line: 2 })
  expect((await json(sandbox, 'pr', 'fix', CHANGE)).tasks).toEqual(['02-B'])
})

test('a push whose description was never written still waits for the user', async ({ sandbox }) => {
  const { gitHub, branch, followUp } = await proposed(sandbox, 'agent')
  await followUp('echo later > later.txt', 2)
  const socket = path.join(sandbox.root, 'gh.sock')
  const hook = path.join(gitHub.remote.path, 'hooks/post-receive')
  fs.mkdirSync(path.dirname(hook), { recursive: true })
  fs.writeFileSync(hook, `#!/bin/sh\nmv '${socket}' '${socket}.away'\n`, { mode: 0o755 })
  await refused(sandbox, ['pr', 'cart'], /could not be reached/, 2)
  expect(gitHub.remote.git('show', `${branch}:later.txt`)).toBe('later')

  fs.renameSync(`${socket}.away`, socket)
  await json(sandbox, 'pr', 'status', 'cart')
  expect(await json(sandbox, 'inbox')).toMatchObject([{ id: 'cart' }])
  await json(sandbox, 'pr', 'cart')
  expect(gitHub.pullRequests[0].body).toContain('later.txt')
  expect(await json(sandbox, 'inbox')).toEqual([])
})

test("an agent with an earlier one's name leaves that one's pull request alone", async ({
  sandbox,
}) => {
  const { gitHub, changedFiles } = await proposed(sandbox, 'agent')
  await json(sandbox, 'cleanup', 'cart')
  const { id } = await json(sandbox, 'spawn', 'Something else', '-n', 'cart')
  await finished(sandbox, id)
  expect(await json(sandbox, 'pr', id)).toMatchObject({ isNew: true, number: 2 })
  expect(gitHub.pullRequests[1].headRefName).toBe('wavedeck/agent/cart-2')
  expect(changedFiles()).toEqual(['cart.txt', 'total.txt'])
})

test('an edited comment is new, feedback has no secrets, and a closed pull request sends none', async ({
  sandbox,
}) => {
  const { gitHub } = await proposed(sandbox, 'agent')
  const told = path.join(sandbox.root, 'told')
  sandbox.agent.setScript('cart', `cp "$WAVEDECK_TASK_FILE" '${told}'`)
  const comment = gitHub.comment('ann', 'Rename it')
  await json(sandbox, 'pr', 'fix', 'cart')
  await finished(sandbox, 'cart', 2)

  const key = `ghp_${'a1B2'.repeat(9)}`
  comment.body = `Delete it, and use ${key}`
  gitHub.report('test', 'FAILURE', `Logged in with ${key}`)
  expect((await json(sandbox, 'pr', 'fix', 'cart')).count).toBe(2)
  await finished(sandbox, 'cart', 3)
  expect(fs.readFileSync(told, 'utf8')).toMatch(/Logged in with[^]*Delete it/)
  expect(fs.readFileSync(told, 'utf8')).not.toContain(key)

  gitHub.pullRequests[0].state = 'CLOSED'
  await refused(sandbox, ['pr', 'fix', 'cart'], /closed without being merged/)
})

test("a test that a reviewer changed raises no doubt, and undoing the reviewer's change does", async ({
  sandbox,
}) => {
  const { agent } = sandbox
  const { reviewer, push, bringIn } = await proposedWithTests(sandbox, 'agent')
  reviewer.write('src/loans.js', BROKEN_DUE)
  reviewer.git('add', '--update')
  push('test/due.test.js', BENT['test/due.test.js'])
  await bringIn()
  expect((await json(sandbox, 'status'))[0].verdict.outcome).toBe('proved')
  expect(agent.starts()).toHaveLength(1)

  agent.setScript('cart', 'git checkout main -- src test')
  await json(sandbox, 'continue', 'cart', 'Once more')
  await expect
    .poll(async () => (await json(sandbox, 'status'))[0].reason, { timeout: 60_000 })
    .toMatch(/^In doubt: .*a week has seven days/)
})

test("an edit that is not committed does not let an agent drop a reviewer's line", async ({
  sandbox,
}) => {
  const { branch, push } = await proposed(sandbox, 'agent')
  const [{ worktree }] = await json(sandbox, 'status')
  fs.appendFileSync(path.join(worktree, 'total.txt'), 'mine\n')
  push('total.txt', 'one\ntwo\nreviewed\n')
  sandbox.agent.setScript('cart', 'printf "one\\ntwo\\nmine\\n" > total.txt')
  await sandbox.run(['sync', 'cart', '--from', `origin/${branch}`])
  expect((await json(sandbox, 'status'))[0].reason).toMatch(/^In doubt: its merge drops/)
  expect(sandbox.repo.git('stash', 'list')).toBe('')
})

test('a request for changes stays in the inbox until a fix is pushed', async ({ sandbox }) => {
  const { gitHub, followUp } = await proposed(sandbox, 'agent')
  const inbox = async () => (await sandbox.run(['inbox'])).stdout
  gitHub.pullRequests[0].reviewDecision = 'CHANGES_REQUESTED'
  gitHub.comment('ann', 'Rename it')
  await json(sandbox, 'pr', 'fix', 'cart')
  await finished(sandbox, 'cart', 2)
  expect(await inbox()).toContain('A reviewer asks for changes')
  await followUp('git mv total.txt sum.txt', 3)
  await json(sandbox, 'pr', 'cart')
  expect(await inbox()).not.toContain('cart')
})

test('deleting a task that failed does not close the issues of its change', async ({ sandbox }) => {
  const { repo } = sandbox
  const done = { id: '01-A', wave: 0 }
  repo.plan([done, { id: '02-B', wave: 1, script: 'exit 0' }])
  const gitHub = await GitHub.start(sandbox)
  gitHub.addIssue(7, 'Wrong total')
  await json(sandbox, 'specify', CHANGE, '--issue', '7')
  expect((await sandbox.run(['apply'])).code).toBe(1)
  repo.write(planFile(), planText(CHANGE, [{ ...done, status: 'completed' }]))
  await json(sandbox, 'pr', CHANGE)
  expect(gitHub.pullRequests[0].body).toContain('- Part of acme/widgets#7')
})
