import fs from 'node:fs'
import path from 'node:path'
import { CHANGE, changeBranch, expect, test } from '../support/fixtures'
import { GitHub } from '../support/forges/github'
import { applied, commitFile, finished, json, refused, spawned } from './delivering'

const API = `cat > api.ts <<'END'
export function save(tag: string, force?: boolean): void { console.log('other body') }
export const kept = (): number => 2
export interface Tag { name: string }
END
echo '{"dependencies":{"zod":"^4"}}' > package.json`

test('a pull request is opened, followed, fixed and updated @quick', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  repo.write(
    'api.ts',
    'export function save(tag: string): void {}\nexport const kept = (): number => 1\nexport type Old = 1\n',
  )
  repo.write('package.json', '{"dependencies":{"left-pad":"1"}}')
  const tasks = [
    { id: '01-A', wave: 0, name: 'Ask @octocat <b>now</b>', script: API },
    { id: '02-B', wave: 1 },
  ]
  await applied(sandbox, tasks, { gate: { checks: { test: 'true' } } })
  const gitHub = await GitHub.start(sandbox)
  repo.git('tag', '--annotate', '--message', 'Private', 'private', changeBranch())
  repo.git('config', 'push.followTags', 'true')

  const { body } = await json(sandbox, 'pr', CHANGE, '--dry-run')
  await refused(sandbox, ['pr', '-l', 'unheard-of'], /no label "unheard-of"/, 2)
  expect([gitHub.branches(), gitHub.pullRequests]).toEqual([['main'], []])

  const opened = await json(
    sandbox,
    'pr',
    '--title=--web $(x)',
    '-d',
    '-r',
    'ann,bo',
    '-l',
    'Needs Review',
  )
  expect(opened).toMatchObject({
    isNew: true,
    number: 1,
    ci: 'none',
    head: gitHub.remote.git('rev-parse', changeBranch()),
  })
  expect(gitHub.branches()).toEqual(['main', changeBranch()])
  const [pr] = gitHub.pullRequests
  expect(pr).toMatchObject({
    title: '--web $(x)',
    isDraft: true,
    baseRefName: 'main',
    labels: ['needs review'],
  })
  expect(pr.reviewers.toSorted()).toEqual(['ann', 'bo'])
  expect(pr.body).toContain(body)
  for (const part of [
    '- Ask @&#8203;octocat \\<b\\>now\\</b\\>',
    '1 added, 1 changed, 1 removed.',
    '- export function save(tag: string): void;\n+ export function save(tag: string, force?: boolean): void;',
    '- export type Old = 1;',
    '| zod | added | ^4 | package.json |',
    '| left-pad | 1 | removed | package.json |',
    '| completed | 100 (80 needed) | true: passed on ',
  ])
    expect(body).toContain(part)
  expect(body).not.toMatch(/kept|other body|\.cc-spec|\.wavedeck/)

  gitHub.report('lint', 'SUCCESS')
  gitHub.report('test', 'FAILURE', 'expected 2 tags\n##[error]Exit code 1\nCleaning up')
  gitHub.comment('ann', 'Name it `store`', { path: 'api.ts', line: 1 })
  gitHub.comment('bo', 'Needs a changelog')
  const status = await sandbox.run(['pr', 'status'])
  expect(status.stdout).toMatch(/CI \/ test +failed[^]*ann on api.ts:1/)
  expect(status.code).toBe(1)

  const told = (task: string) => path.join(sandbox.root, `told-${task}`)
  for (const { id } of tasks)
    agent.setScript(id, `cp "$WAVEDECK_TASK_FILE" '${told(id)}'; echo fixed > ${id}.fix`)
  expect(await json(sandbox, 'pr', 'fix')).toMatchObject({ tasks: ['02-B', '01-A'], count: 3 })
  for (const { id } of tasks) await finished(sandbox, `${CHANGE}/${id}`, 2)
  expect(repo.read(told('01-A'))).toMatch(/ann commented on api.ts, line 1[^]*Name it `store`/)
  expect(repo.read(told('02-B'))).toMatch(
    /\nexpected 2 tags\n##\[error\]Exit code 1\n```[^]*Needs a changelog/,
  )
  expect(gitHub.remote.git('rev-parse', changeBranch())).toBe(opened.head)

  gitHub.report('test', 'SUCCESS')
  pr.body = `Read this first.\n\n${pr.body}`
  const updated = await json(sandbox, 'pr', '-l', 'bug')
  expect(updated).toMatchObject({
    isNew: false,
    ci: 'passed',
    head: gitHub.remote.git('rev-parse', changeBranch()),
  })
  expect(gitHub.pullRequests).toMatchObject([
    { title: '--web $(x)', labels: ['needs review', 'bug'] },
  ])
  expect(pr.body).toMatch(/^Read this first\.[^]*01-A\.fix/)
  expect(pr.body.match(/## Evidence/g)).toHaveLength(1)
  expect((await json(sandbox, 'pr', 'fix')).count).toBe(0)
})

test('each thing that a pull request can lack names its fix, and nothing is pushed unasked', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  repo.git('branch', '--move', 'trunk')
  repo.configure()
  repo.write(
    '.maestro/templates/pr-template.md',
    '\uFEFF{{prompt}}\r\n{{newDependencies}} by {{agentId}}',
  )
  repo.commit()
  const { branch } = await spawned(sandbox, 'fix', 'Fix the login {{cost}}\n\nAsk @ann', 'true')
  await refused(sandbox, ['pr', 'fix', 'fix'], /no remote named "origin"[^]*git remote add/, 2)

  const gitHub = await GitHub.start(sandbox)
  const pr = ['pr', '@fix']
  repo.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/deleted')
  fs.rmSync(path.join(sandbox.bin, 'gh'))
  const noGh = await sandbox.run(pr, { env: { PATH: sandbox.bin } })
  expect(noGh).toMatchObject({ code: 2, stderr: expect.stringContaining('`gh`, was not found') })
  fs.symlinkSync(gitHub.program, path.join(sandbox.bin, 'gh'))

  const whileMissing = async (file: string, words: RegExp) => {
    fs.renameSync(file, `${file}.away`)
    await refused(sandbox, pr, words, 2)
    fs.renameSync(`${file}.away`, file)
  }
  await whileMissing(path.join(sandbox.env.XDG_CONFIG_HOME, 'gh/hosts.yml'), /gh auth login/)
  await whileMissing(path.join(sandbox.root, 'gh.sock'), /GitHub could not be reached/)
  await whileMissing(gitHub.remote.path, /origin could not be reached/)
  await refused(sandbox, [...pr, '--base', 'develop'], /git push origin develop.*--base trunk/)

  const link = repo.file('.cc-spec/templates/pr-template.md')
  fs.mkdirSync(path.dirname(link))
  fs.symlinkSync(path.join(sandbox.home, '.gitconfig'), link)
  await refused(sandbox, pr, /leads out of the project/, 2)
  fs.rmSync(link)
  fs.symlinkSync(repo.file('.git/config'), link)
  await refused(sandbox, pr, /not a Markdown file/, 2)
  fs.rmSync(link)

  commitFile(sandbox, 'private.txt', 'not pushed\n')
  await json(sandbox, 'sync', 'fix')
  await refused(sandbox, pr, /built on 1 commit of trunk[^]*--with-unpushed/)
  expect(gitHub.branches()).toEqual(['trunk'])

  const trunk = gitHub.remote.git('rev-parse', 'trunk')
  await json(sandbox, ...pr, '--with-unpushed')
  expect(gitHub.remote.git('rev-parse', 'trunk')).toBe(trunk)
  expect(gitHub.pullRequests).toMatchObject([
    { title: 'Fix the login {{cost}}', baseRefName: 'trunk', labels: ['bug'] },
  ])
  expect(gitHub.pullRequests[0].body).toContain(
    '```\nFix the login {{cost}}\n\nAsk @ann\n```\nNone. by fix',
  )

  // Someone else's commit on the pull request is never overwritten.
  const theirs = gitHub.remote.git('commit-tree', '-p', branch, '-m', 'Theirs', `${branch}^{tree}`)
  gitHub.remote.git('update-ref', `refs/heads/${branch}`, theirs)
  await refused(sandbox, pr, new RegExp(`wavedeck sync fix --from origin/${branch}`))
  await json(sandbox, 'sync', 'fix', '--from', `origin/${branch}`)
  expect((await json(sandbox, ...pr)).isNew).toBe(false)
  expect((await json(sandbox, 'diff', 'fix')).files).toMatchObject([{ path: 'fix.txt' }])
})

test('a pull request has a commit for each task and nothing else, and grows without force', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.plan([
    { id: '01-A', wave: 0, name: 'Store tags', script: 'echo ours > README.md' },
    { id: '02-B', wave: 1, name: 'List tags' },
  ])
  const gitHub = await GitHub.start(sandbox)
  gitHub.remote.git('config', 'receive.denyNonFastForwards', 'true')
  const pushed = (...args: string[]) =>
    gitHub.remote.git('log', '--reverse', ...args, `main..${changeBranch()}`)
  const tree = () => gitHub.remote.git('rev-parse', `${changeBranch()}^{tree}`)
  repo.git('switch', '--quiet', '--create', 'private')
  commitFile(sandbox, 'diary.txt', 'private\n')
  await json(sandbox, 'apply', CHANGE)
  repo.git('switch', '--quiet', 'main')

  await json(sandbox, 'pr', CHANGE)
  expect(pushed('--format=%s')).toBe('Store tags\nList tags')
  expect(gitHub.pullRequests[0].body).not.toContain('diary')
  const { head } = await json(sandbox, 'pr', CHANGE)
  expect(pushed('--format=%H').split('\n').slice(1)).toEqual([head])

  agent.setScript('01-A', 'echo mended > README.md; git commit -qam "Mend the README"')
  await json(sandbox, 'review', 'comment', CHANGE, 'README.md:1', 'Mend it')
  await json(sandbox, 'review', 'send', CHANGE)
  await finished(sandbox, `${CHANGE}/01-A`, 2)
  await json(sandbox, 'pr', CHANGE)
  expect(pushed('--format=%s')).toBe('Store tags\nList tags\nMend the README')

  commitFile(sandbox, 'README.md', 'theirs\n')
  repo.git('push', '--quiet', 'origin', 'main')
  agent.setScript('SYNC-1', 'echo both > README.md')
  await json(sandbox, 'sync', CHANGE)
  await json(sandbox, 'pr', CHANGE)
  expect(tree()).toBe(repo.git('rev-parse', `${changeBranch()}^{tree}`))
  expect(pushed('--format=%s', '--merges')).toBe(`Merge main into ${changeBranch()}`)
  expect(gitHub.remote.git('log', '--all', '--', 'diary.txt')).toBe('')
  expect(gitHub.remote.git('show', `${changeBranch()}:README.md`)).toBe('both')
})

test("a pull request leaves out an amended commit, keeps a colleague's, and outlasts its squash", async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.configure()
  repo.commit()
  const gitHub = await GitHub.start(sandbox)
  const { remote } = gitHub
  commitFile(sandbox, 'keys.txt', 'amended away\n')
  const { branch } = await spawned(sandbox, 'cart', 'Fix the total', 'echo one > total.txt')
  repo.git('rm', '--quiet', 'keys.txt')
  repo.git('commit', '--quiet', '--amend', '--allow-empty', '--no-edit')
  const followUp = async (script: string, attempt: number) => {
    agent.setScript('cart', script)
    await json(sandbox, 'continue', 'cart', 'Once more')
    await finished(sandbox, 'cart', attempt)
  }

  await json(sandbox, 'pr', 'cart')
  expect(remote.git('log', '--format=%s', `main..${branch}`)).toBe('Fix the total')

  const folder = path.join(sandbox.root, 'colleague')
  repo.git('clone', '--quiet', '--branch', branch, remote.path, folder)
  const colleague = sandbox.repositoryAt(folder)
  colleague.write('theirs.txt', 'theirs\n')
  colleague.commit('Add theirs')
  colleague.git('push', '--quiet')
  await followUp('echo two > total.txt', 2)
  await refused(sandbox, ['pr', 'cart'], /never overwrites/)
  expect(await json(sandbox, 'sync', 'cart', '--from', `origin/${branch}`)).toMatchObject({
    conflicts: [],
  })
  await json(sandbox, 'pr', 'cart')
  expect(remote.git('log', '--reverse', '--format=', '--name-only', `main..${branch}`)).toBe(
    'cart.txt\ntotal.txt\ntheirs.txt\ntotal.txt',
  )

  const squash = remote.git('commit-tree', '-p', 'main', '-m', 'Squashed', `${branch}^{tree}`)
  remote.git('update-ref', 'refs/heads/main', squash)
  gitHub.pullRequests[0].state = 'MERGED'
  await followUp('echo three > total.txt', 3)
  expect((await json(sandbox, 'pr', 'cart')).isNew).toBe(true)
  expect(remote.git('diff', '--name-only', `main...${branch}`)).toBe('total.txt')
  expect(remote.git('show', `${branch}:total.txt`)).toBe('three')
  expect(remote.git('log', '--all', '--', 'keys.txt')).toBe('')
})

test('`pr` refuses what `land` refuses, and takes the same flags to go on', async ({ sandbox }) => {
  const { repo } = sandbox
  await applied(sandbox, [{ id: '01-A', wave: 0 }])
  const gitHub = await GitHub.start(sandbox)
  repo.configure({ gate: { checks: { late: 'test ! -e 01-A.txt' } } })

  // The second time, the failure is known already.
  for (const command of ['land', 'pr', 'pr', 'land'])
    await refused(
      sandbox,
      [command, CHANGE],
      /exited with 1.*, so (main was not|nothing was pushed)/,
    )
  expect([gitHub.branches(), gitHub.pullRequests]).toEqual([['main'], []])
  await json(sandbox, 'pr', CHANGE, '--skip-checks')
  expect(gitHub.pullRequests[0].body).toMatch(/On this code, .* exited with 1/)
})
