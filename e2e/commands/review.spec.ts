import fs from 'node:fs'
import path from 'node:path'
import { CHANGE, expect, test } from '../support/fixtures'
import { applied, finished, json, refused } from './delivering'

const lines = (count: number) => Array.from({ length: count }, (_, n) => `line ${n + 1}\n`).join('')
const outline = ({ files }) =>
  files.map(({ path, operation, kind }) => `${operation} ${kind} ${path}`)

test("a running task's diff has its uncommitted work, and files of every kind", async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.write('old name.txt', lines(20))
  repo.write('gone.txt', 'gone\n')
  const script = `mv 'old name.txt' '新 name.txt'; rm gone.txt; printf 'a\\0b' > logo.bin
    seq 20000 > huge.txt; seq 2000 > large.txt; echo more >> README.md; hold`
  repo.plan([{ id: '01-A', wave: 0, script }], { config: { worktree: { copy: ['.env'] } } })
  repo.write('.env', 'SECRET=1\n')
  repo.git('config', 'diff.external', 'false')
  const apply = sandbox.start(['apply', CHANGE])
  await agent.holding('01-A')

  const diff = await json(sandbox, 'diff', `${CHANGE}/01-A`)
  expect(diff.hasUncommitted).toBe(true)
  expect(outline(diff)).toEqual([
    'modified text README.md',
    'deleted text gone.txt',
    'added huge huge.txt',
    'added large large.txt',
    'added binary logo.bin',
    'renamed text 新 name.txt',
  ])
  expect(diff.files[0].hunks).toBe('@@ -1 +1,2 @@\n # my 项目\n+more\n')
  expect(diff.files[2].hunks).toBeNull()
  expect((await json(sandbox, 'diff', CHANGE)).files).toEqual([])
  const [{ worktree }] = agent.events()
  expect(sandbox.repositoryAt(worktree).git('diff', '--cached', '--name-only')).toBe('')

  const { stdout } = await sandbox.run(['diff', '01-A', 'README.md', 'gone.txt', '新 name.txt'])
  repo.write('../work.patch', stdout)
  repo.git('apply', '--check', '../work.patch')
  await refused(sandbox, ['diff', '01-A', 'nothing.txt'], /not in the diff/, 2)

  agent.release('01-A')
  await apply.finished
  expect(outline(await json(sandbox, 'diff', CHANGE))).toEqual([
    'added text 01-A.txt',
    ...outline(diff),
  ])

  // The change has no checkout, so the editor gets a copy, byte for byte.
  const opened = path.join(sandbox.root, 'opened')
  fs.writeFileSync(path.join(sandbox.bin, 'code'), `#!/bin/sh\necho "$@" > '${opened}'\n`, {
    mode: 0o755,
  })
  const { file } = await json(sandbox, 'review', 'open', CHANGE, 'logo.bin:3')
  expect(fs.readFileSync(file, 'utf8')).toBe('a\0b')
  await expect.poll(() => fs.existsSync(opened) && repo.read(opened)).toBe(`--goto ${file}:3\n`)
  expect((await json(sandbox, 'review', 'open', '01-A', 'README.md')).file).toBe(
    path.join(worktree, 'README.md'),
  )
})

test('comments reach the task that wrote each line, in one batch, and the fix shows as new @quick', async ({
  sandbox,
}) => {
  const { repo, agent } = sandbox
  repo.write('shared.txt', lines(30))
  await applied(sandbox, [
    { id: '01-A', wave: 0, script: `perl -pi -e 's/^line 2$/by A/' shared.txt` },
    { id: '02-B', wave: 1, script: `perl -pi -e 's/^line 29$/by B/' shared.txt` },
  ])
  const comment = (...args: string[]) => json(sandbox, 'review', 'comment', CHANGE, ...args)
  expect(await comment('shared.txt:1-2', 'Say `$(why)` {{comments}}')).toMatchObject({
    task: '01-A',
    excerpt: 'line 1\nby A',
  })
  await comment('01-A.txt:1', 'And this')
  const other = await comment('shared.txt:29', 'Never mind')
  expect(other.task).toBe('02-B')
  await json(sandbox, 'review', 'delete', CHANGE, String(other.id))
  await refused(sandbox, ['review', 'comment', CHANGE, 'shared.txt:31', 'Hm'], /has 30 lines/, 2)
  await json(sandbox, 'review', 'viewed', CHANGE)

  const told = path.join(sandbox.root, 'told')
  agent.setScript(
    '01-A',
    `cp "$WAVEDECK_TASK_FILE" '${told}'; perl -pi -e 'print "why\\n" if $. == 1' shared.txt; echo fixed > 01-A.txt; tick; exit 0`,
  )
  expect(await json(sandbox, 'review', 'send', CHANGE)).toEqual({ tasks: ['01-A'], count: 2 })
  await finished(sandbox, `${CHANGE}/01-A`, 2)
  expect(repo.read(told)).toMatch(
    /shared.txt, lines 1-2[^]*by A[^]*Say `\$\(why\)` \{\{comments\}\}[^]*And this/,
  )

  const review = await json(sandbox, 'review', CHANGE)
  expect(review.files.filter(({ isViewed }) => isViewed).map(({ path }) => path)).toEqual([
    '02-B.txt',
  ])
  expect(review.comments).toMatchObject([
    { first: 2, last: 3, isOutdated: false, sentAt: expect.any(String) },
    { path: '01-A.txt', isOutdated: true },
  ])
  expect((await json(sandbox, 'diff', CHANGE, '--since-review')).files).toMatchObject([
    { path: '01-A.txt', operation: 'modified' },
    { path: 'shared.txt', added: 1, removed: 0 },
  ])
  expect(outline(await json(sandbox, 'diff', '01-A'))).toEqual([
    'added text 01-A.txt',
    'modified text shared.txt',
  ])
  expect(await json(sandbox, 'review', 'send', CHANGE)).toEqual({ tasks: [], count: 0 })
  expect(agent.events().filter(({ kind }) => kind === 'start')).toHaveLength(3)
})
