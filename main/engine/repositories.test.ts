import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchRepository } from '../git/testing/repository'
import { writeFile } from '../system/testing/scratch'
import { BRANCH, openDeck } from './testing/deck'
import { shell } from './testing/shell'

const LINES = 'one\n2\n3\n4\nfive\n'
const FILES = { 'web/a.txt': LINES, 'api/b.txt': 'b\n' }
const CHECKS = { gate: { checks: { test: 'test -f web/a.txt && test -f api/b.txt' } } }

/** Two tasks edit one file, and the change lands beside a commit of the user's. */
async function runAndLand(arrange, { into = undefined } = {}) {
  const plan = ['A', 'B'].map((id) => [1, id])
  const deck = openDeck({ plan, files: FILES, config: CHECKS, arrange })
  const { repository } = deck
  await deck.call('run.start')
  const [a, b] = [await deck.agent('A'), await deck.agent('B')]
  shell(a, 'echo A >> api/b.txt; git add api; echo again >> api/b.txt')
  a.finish({ 'web/a.txt': LINES.replace('one', '1'), 'api/新.txt': 'new\r\nmixed\n' })
  b.finish({ 'web/a.txt': LINES.replace('five', '5') })
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'finished' })

  repository.write('mine.txt', 'mine\r\n')
  repository.run('add', 'mine.txt')
  repository.run('commit', '--no-gpg-sign', '--message', 'Mine')
  await deck.call('delivery.land', { into })
  const landed = (file) =>
    repository.run('cat-file', 'blob', `${into ? `refs/heads/${into}` : 'HEAD'}:${file}`)
  expect(['web/a.txt', 'api/b.txt'].map(landed)).toEqual(['1\n2\n3\n4\n5', 'b\nA\nagain'])
  expect(landed('api/新.txt')).toContain('mixed')
  expect((await deck.call('cleanup.run', { all: true })).kept).toEqual([])
}

const UNUSUAL_SETTINGS = `
  core.autocrlf=true core.safecrlf=true core.abbrev=5 core.ignoreStat=true core.splitIndex=true
  core.untrackedCache=true core.logAllRefUpdates=false core.commentChar=A core.editor=false
  core.pager=false color.ui=always color.diff=always column.ui=always index.version=4
  status.showUntrackedFiles=no status.short=true status.branch=true status.showStash=true
  diff.noprefix=true diff.external=false diff.renames=copies diff.autoRefreshIndex=false
  diff.ignoreSubmodules=all diff.context=0 diff.relative=true log.showSignature=true log.follow=true
  log.decorate=full log.abbrevCommit=true format.pretty=oneline i18n.logOutputEncoding=UTF-16
  i18n.commitEncoding=GBK commit.cleanup=strip commit.verbose=true merge.ff=only merge.log=true
  merge.verifySignatures=true merge.autoStash=true merge.conflictStyle=zdiff3 pull.twohead=ours
  branch.main.mergeOptions=--no-ff branch.autoSetupMerge=always branch.sort=-committerdate
  rerere.enabled=true rebase.autoStash=true rebase.updateRefs=true submodule.recurse=true
  grep.patternType=perl blame.ignoreRevsFile=absent worktree.guessRemote=true
  worktree.useRelativePaths=true safe.bareRepository=explicit user.useConfigOnly=true`

test("the user's own Git settings do not change a run", async () => {
  await runAndLand(({ run, environment }) => {
    for (const setting of UNUSUAL_SETTINGS.trim().split(/\s+/))
      run('config', '--global', ...setting.split('='))
    environment.GIT_LITERAL_PATHSPECS = '1'
  })
})

/** Puts another kind of checkout of the same commits in the repository's place. */
const replacedBy = (script) => (repository) => {
  const { home, folder, environment } = repository
  repository.run('config', 'uploadpack.allowFilter', 'true')
  fs.renameSync(folder, path.join(home, 'origin'))
  const options = { cwd: home, env: environment, encoding: 'utf8' } as const
  const { status, stderr } = spawnSync('sh', ['-ec', script, 'sh', folder], options)
  expect(status, stderr).toBe(0)
}

test.each([
  ['is sparse', ({ run }) => run('sparse-checkout', 'set', '--sparse-index', 'web', '.cc-spec')],
  ['is shallow', replacedBy('git clone --depth 1 "file://$PWD/origin" "$1"')],
  ['is partial', replacedBy('git clone --filter=blob:none "file://$PWD/origin" "$1"')],
  [
    'is a worktree of a bare repository',
    replacedBy('git clone --bare origin b.git; git --git-dir=b.git worktree add "$1" main'),
  ],
  [
    'is a submodule',
    replacedBy(
      'git init -q; git -c protocol.file.allow=always submodule add "$PWD/origin" "${1##*/}"',
    ),
  ],
  ['is on a branch named wavedeck', ({ run }) => run('branch', '--move', 'wavedeck')],
  [
    'has tags named like branches',
    ({ run, start }) =>
      ['main', BRANCH, 'wavedeck/task/tags/A'].forEach((name) => run('tag', name, start)),
  ],
  ['is on a branch named like a folder', ({ run }) => run('branch', '--move', 'web')],
  ['is on a branch with an odd name', ({ run }) => run('branch', '--move', "修复/#1-it's-$(x)")],
])('a change runs and lands in a checkout that %s', (_what, arrange) => runAndLand(arrange))

test('a change runs from a detached HEAD', () =>
  runAndLand(({ run }) => run('switch', '--detach'), { into: 'main' }))

test("an agent's branch gives way to one of the user's, and a name that cannot be had is refused", async () => {
  const deck = openDeck()
  deck.repository.run('branch', 'wavedeck')
  await expect(deck.spawn('one', { branch: 'main/one' })).rejects.toThrow('branch named main.')
  await deck.spawn('one')
  expect(deck.filesOn('wavedeck-work/agent/one')).toEqual(['notes.txt'])
})

test.each([
  ['was never pushed', 'always'],
  ['cannot be fetched', 'user'],
])("a submodule's commit that %s comes from the user's checkout", async (_why, mayClone) => {
  const config = { gate: { checks: { test: 'test -f lib/mine.txt' } } }
  const deck = openDeck({ plan: [[1, 'A']], config })
  const { run, write, commit } = deck.repository
  run('-c', 'protocol.file.allow=always', 'submodule', 'add', scratchRepository().folder, 'lib')
  write('lib/mine.txt', 'mine\n')
  run('-C', 'lib', 'add', '.')
  run('-C', 'lib', 'commit', '--message', 'Mine')
  commit({})
  run('config', '--global', 'protocol.file.allow', mayClone)
  run('config', 'submodule.recurse', 'true')
  await deck.call('run.start')
  ;(await deck.agent('A')).finish()
  expect(await deck.ended()).toEqual({ A: 'finished' })
  await deck.call('delivery.land')
  expect((await deck.call('cleanup.run', { all: true })).kept).toEqual([])
})

test('a filter that cannot run is refused before an agent starts', async () => {
  const deck = openDeck({ plan: [[1, 'A']], files: { '.gitattributes': '*.txt filter=vault\n' } })
  deck.repository.run('config', 'filter.vault.smudge', 'absent-program')
  deck.repository.run('config', 'filter.vault.required', 'true')
  await expect(deck.call('run.start')).rejects.toThrow('needs the Git filter vault')
})

const REFUSE = '#!/bin/sh\n! git diff --cached | grep -q FORBIDDEN\n'

test.each([
  ['an ignored folder, as husky has them', '.husky/_'],
  ['the Git folder, named from the top', '.git/own-hooks'],
  ['a folder beside the project', '../hooks'],
])('hooks in %s run in a worktree, and are not committed', async (_where, folder) => {
  const plan = ['A', 'B'].map((id) => [1, id])
  const deck = openDeck({ plan, config: { gate: { max_rounds: 1 } } })
  const { repository } = deck
  repository.write(`${folder}/.gitignore`, '*\n')
  writeFile(repository.at(`${folder}/pre-commit`), REFUSE, { mode: 0o755 })
  repository.run('config', 'core.hooksPath', folder)
  await deck.call('run.start')
  const [a, b] = [await deck.agent('A'), await deck.agent('B')]
  a.finish()
  expect(() => shell(b, 'echo FORBIDDEN > b.txt; git add b.txt; git commit -m Mine')).toThrow()
  b.finish()
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'failed' })
  expect(deck.filesOn()).toEqual(['A.txt', 'notes.txt'])
})

test('an agent that is spawned in a folder is told of it, and so is one that goes on from it', async () => {
  const deck = openDeck({ files: FILES })
  await deck.spawn('one', { folder: 'web' })
  await deck.spawn('two', { continueFrom: 'one' })
  for (const { brief, heard } of [await deck.agent('one'), await deck.agent('two')])
    for (const text of [brief, heard[0]]) expect(text).toContain('from the folder "web"')
})

test('an entry of worktree.copy that names nothing says so', async () => {
  const deck = openDeck({ config: { worktree: { copy: ['.env.*', 'notes.txt'] } } })
  const { project } = await deck.call('project.get', { skipInspection: true })
  expect(project.warnings).toMatchObject([
    { message: expect.stringMatching(/\.env\.\*.*no effect/) },
  ])
})
