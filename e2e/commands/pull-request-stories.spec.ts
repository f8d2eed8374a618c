import path from 'node:path'
import fc from 'fast-check'
import { CHANGE, changeBranch, expect, test } from '../support/fixtures'
import { GitHub } from '../support/forges/github'
import { finished, json, spawned } from './delivering'

const action = fc.oneof(
  fc.record({
    does: fc.constantFrom('edit', 'edit', 'amend'),
    file: fc.constantFrom('a', 'b'),
    isRemoved: fc.boolean(),
  }),
  fc.record({ does: fc.constantFrom('teammate', 'pull', 'sync', 'push') }),
  fc.record({ does: fc.constantFrom('reviewer', 'update', 'rebase', 'bring in') }),
  fc.record({
    does: fc.constantFrom('teammate', 'push', 'squash', 'merge'),
    deletes: fc.boolean(),
  }),
)
const stories = fc.sample(fc.array(action, { minLength: 10, maxLength: 10 }), {
  seed: 19,
  numRuns: Number(process.env.WAVEDECK_STORIES ?? 2),
})

/** In each, the agent takes back a part of what has been merged. */
const retractions = [
  [
    { does: 'merge', deletes: true },
    { does: 'amend', file: 'a', isRemoved: true },
  ],
  [{ does: 'squash' }, { does: 'edit', file: 'a', isRemoved: true }],
]

for (const [number, story] of [...retractions, ...stories].entries()) {
  const isAgent = number % 2 === 0
  test(`whatever its agent, its reviewers and the team do, a pull request adds the work and undoes nothing (${number})`, async ({
    sandbox,
  }) => {
    test.slow()
    const { repo, agent } = sandbox
    const [target, task] = isAgent ? ['cart', 'cart'] : [CHANGE, `${CHANGE}/01-A`]
    const first = 'echo 0 > a; echo 0 > b'
    if (isAgent) {
      repo.configure()
      repo.commit()
    } else repo.plan([{ id: '01-A', wave: 0, script: first }])
    const gitHub = await GitHub.start(sandbox)
    const { remote } = gitHub
    if (!isAgent) await json(sandbox, 'apply', CHANGE)
    const branch = isAgent ? (await spawned(sandbox, 'cart', 'Add', first)).branch : changeBranch()
    const folder = path.join(sandbox.root, 'other')
    repo.git('clone', '--quiet', remote.path, folder)
    const other = sandbox.repositoryAt(folder)

    /** Each file has one writer, so nothing conflicts, and its last text is the right one. */
    const expected: Record<string, string | undefined> = { a: '0', b: '0' }
    const filesOf = (git, tree: string) =>
      Object.fromEntries(
        git('ls-tree', '--name-only', tree)
          .split('\n')
          .filter((file) => !file.includes('.'))
          .map((file) => [file, git('show', `${tree}:${file}`)]),
      )
    const open = () => gitHub.pullRequests.find(({ state }) => state === 'OPEN')
    const on = (name: string, change: () => unknown) => {
      other.git('fetch', '--quiet', '--prune')
      other.git('switch', '--quiet', '--force-create', name, `origin/${name}`)
      change()
      other.git('push', '--quiet', '--force', 'origin', name)
    }
    const write = (file: string, text: string) => {
      other.write(file, `${(expected[file] = text)}\n`)
      other.commit(`Change ${file}`)
    }
    /** A forge refuses a rebase that conflicts, as that of a branch which was squashed before may. */
    const rebase = () => {
      try {
        other.git('rebase', 'origin/main')
      } catch {
        other.git('rebase', '--abort')
      }
    }
    const bringIn = () => json(sandbox, 'sync', target, '--from', `origin/${branch}`)
    async function push() {
      let { code, stderr } = await sandbox.run(['pr', target])
      if (stderr.includes('never overwrites')) {
        expect(await bringIn()).toMatchObject({ conflicts: [] })
        ;({ code, stderr } = await sandbox.run(['pr', target]))
      }
      if (code !== 0) expect(stderr).toContain('already has everything')
      const result = code === 0 ? remote.git('merge-tree', '--write-tree', 'main', branch) : 'main'
      expect(filesOf((...args) => remote.git(...args), result)).toEqual(expected)
    }

    await push()
    let starts = 1
    const last = [{ does: 'push' }, { does: 'pull' }]
    for (const [index, step] of [...story, ...last].entries())
      await test.step(JSON.stringify(step), async () => {
        const { does } = step
        const text = String(index + 1)
        if (does === 'edit' || does === 'amend') {
          const edit = step.isRemoved ? `rm -f ${step.file}` : `echo ${text} > ${step.file}`
          const ownCommit = `[ "$(git log -1 --format=%s)" != Add ]`
          const amend = `${ownCommit} || git commit -qa --amend --no-edit`
          agent.setScript(task.split('/').at(-1), does === 'amend' ? `${edit}; ${amend}` : edit)
          expected[step.file] = step.isRemoved ? undefined : text
          await json(sandbox, 'rework', task, 'Once more')
          await finished(sandbox, task, ++starts)
        } else if (does === 'teammate') on('main', () => write('team', text))
        else if (does === 'pull') repo.git('pull', '--quiet', '--ff-only', 'origin', 'main')
        else if (does === 'push') await push()
        else if (does === 'sync')
          expect(await json(sandbox, 'sync', target)).toMatchObject({ conflicts: [] })
        else if (!open()) return
        else if (does === 'bring in') expect(await bringIn()).toMatchObject({ conflicts: [] })
        else if (does === 'reviewer') on(branch, () => write('review', text))
        else if (does === 'update') on(branch, () => other.git('merge', '--no-edit', 'origin/main'))
        else if (does === 'rebase') on(branch, rebase)
        else {
          on('main', () => {
            other.git(
              'merge',
              '--no-commit',
              does === 'squash' ? '--squash' : '--no-ff',
              `origin/${branch}`,
            )
            other.git('commit', '--allow-empty', '--message', 'Merge the pull request')
          })
          Object.assign(open(), { state: 'MERGED', head: remote.git('rev-parse', branch) })
          if (step.deletes) remote.git('branch', '--delete', '--force', branch)
        }
      })

    await sandbox.run(['land', target])
    expect(filesOf((...args) => repo.git(...args), 'main')).toEqual(expected)
  })
}
