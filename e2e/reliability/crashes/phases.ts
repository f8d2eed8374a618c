import fs from 'node:fs'
import { expect } from '@playwright/test'
import { Fleet } from '../../support/fleet'
import { CHANGE, changeBranch, planFile } from '../../support/repository'
import type { Sandbox } from '../../support/sandbox'
import { engineEnded } from './invariants'
import {
  GREEDY,
  HONEST,
  planFines,
  SEALED_FILE,
  sealedTests,
  WORDY,
  writing,
} from '../../support/fines'

/** Something that a user does, at any step of which the engine may die. */
export interface Phase {
  prepare(sandbox: Sandbox): Promise<void>
  /** May fail, since its engine is killed. */
  act(sandbox: Sandbox): Promise<unknown>
  /** What must be true of the wreck, before anything has been recovered. */
  inspect?(sandbox: Sandbox): void
  /** Does what the user would do next, and checks the result. */
  finish(sandbox: Sandbox): Promise<void>
}

const TASKS = ['01-A', '02-B']
/** Each start leaves a file that no other start would write again, and a child that outlives it. */
const WORK = 'setsid sleep 300 & echo work > "work-$$.txt"; record wrote'
/** The first turn falls short, so that the gate sends it back. */
const SENT_BACK = `${WORK}; grep -q "^## Feedback" "$WAVEDECK_TASK_FILE" || exit 0`
const CONFIG = {
  worktree: { copy: ['.env'] },
  gate: { checks: { test: 'test -f .env' }, max_rounds: 5 },
}
const DELTA =
  '## ADDED Requirements\n\n### Requirement: Tags\nIt SHALL keep tags.\n\n#### Scenario: Saving\n- WHEN saved\n- THEN kept\n'

const run = (sandbox: Sandbox, ...args: string[]) => new Fleet(sandbox).run(...args)
const agents = (sandbox: Sandbox) => new Fleet(sandbox).json('status')
const spawned = ({ repo }: Sandbox, file: string) => repo.git('show', `wavedeck/agent/one:${file}`)

function plan({ repo }: Sandbox, waves = [1, 1]): void {
  repo.plan(
    TASKS.map((id, index) => ({ id, wave: waves[index], script: index === 0 ? WORK : SENT_BACK })),
    { config: CONFIG },
  )
  repo.write('.env', 'SECRET=1')
}

async function applied(sandbox: Sandbox): Promise<void> {
  plan(sandbox)
  await run(sandbox, 'apply', CHANGE)
}

function mergesOf({ repo }: Sandbox, task: string): number {
  if (!repo.git('branch', '--list', changeBranch())) return 0
  return repo
    .git('log', '--format=%s', changeBranch())
    .split('\n')
    .filter((subject) => subject.startsWith(`Merge ${task}:`)).length
}

function expectAllWorkIn(sandbox: Sandbox, branch: string): void {
  const written = sandbox.agent
    .events()
    .filter(({ kind }) => kind === 'wrote')
    .map(({ pid }) => `work-${pid}.txt`)
  expect(written.length).toBeGreaterThan(0)
  expect(sandbox.repo.git('ls-tree', '--name-only', branch).split('\n')).toEqual(
    expect.arrayContaining(written),
  )
}

function expectCheckoutUntouched({ repo }: Sandbox): void {
  expect(repo.git('status', '--porcelain', '--', '.', ':!.cc-spec')).toBe('?? .env')
}

/** An agent that has passed once, and has uncommitted work since. */
async function withUncommittedWork(sandbox: Sandbox): Promise<void> {
  plan(sandbox)
  const fleet = new Fleet(sandbox)
  const { files } = await fleet.spawn('one', { script: WORK })
  await fleet.reaches('one', 'passed')
  files.write('README.md', 'edited\n')
  files.write('new/draft.txt', 'draft\n')
}

async function expectUncommittedWork(sandbox: Sandbox): Promise<void> {
  const [{ worktree }] = await agents(sandbox)
  const files = sandbox.repositoryAt(worktree)
  expect([files.read('README.md'), files.read('new/draft.txt'), files.read('.env')]).toEqual([
    'edited\n',
    'draft\n',
    'SECRET=1',
  ])
  expectAllWorkIn(sandbox, files.git('rev-parse', 'HEAD'))
}

function applying(waves: number[]): Phase {
  return {
    prepare: (sandbox) => Promise.resolve(plan(sandbox, waves)),
    act: (sandbox) => sandbox.run(['apply', CHANGE]),
    inspect(sandbox) {
      for (const task of TASKS.filter((id) =>
        sandbox.repo.read(planFile()).includes(`| ${id} | completed`),
      ))
        expect(mergesOf(sandbox, task), `merges of ${task}, which is completed`).toBe(1)
    },
    async finish(sandbox) {
      await run(sandbox, 'apply', CHANGE)
      expect(TASKS.map((task) => mergesOf(sandbox, task))).toEqual([1, 1])
      expect(sandbox.repo.read(planFile()).match(/\| completed |\[x\]/g)).toHaveLength(4)
      expectAllWorkIn(sandbox, changeBranch())
      expectCheckoutUntouched(sandbox)
    },
  }
}

/** Task `A` has a tester or candidates, and each of them writes what `work` has under its stage or number. */
function withOpinions(
  field: string,
  work: Record<string, object>,
  check: (sandbox: Sandbox) => Promise<void>,
): Phase {
  return {
    prepare(sandbox) {
      const gate = { checks: { test: 'node --test' }, mutation_seconds: 0 }
      planFines(sandbox, field, { gate })
      const cases = Object.entries(work).map(([who, files]) => `"${who}")\n${writing(files)}\n;;`)
      const script = `setsid sleep 300 &\ncase "$WAVEDECK_STAGE$WAVEDECK_CANDIDATE" in\n${cases.join('\n')}\nesac\nexit 0`
      return Promise.resolve(sandbox.agent.setScript('A', script))
    },
    act: (sandbox) => sandbox.run(['apply', CHANGE]),
    async finish(sandbox) {
      await run(sandbox, 'apply', CHANGE)
      expect(mergesOf(sandbox, 'A')).toBe(1)
      expect(`${sandbox.repo.merged('src/loans.js')}\n`).toBe(HONEST['src/loans.js'])
      expect(sandbox.repo.read(planFile()).match(/\| completed |\[x\]/g)).toHaveLength(3)
      await check(sandbox)
    },
  }
}

const SEALED = sealedTests(['nine days cost 180', 'assert.equal(fine(9), 180)', 'A late return'])

export const PHASES: Record<string, Phase> = {
  apply: applying([1, 1]),
  waves: applying([1, 2]),

  sealed: withOpinions('**Sealed tests**: yes', { '': HONEST, tests: SEALED }, (sandbox) => {
    const tests = sandbox.repo.mergedFiles().filter((file) => file.startsWith('test/'))
    return Promise.resolve(
      expect(tests).toEqual(['test/due.test.js', SEALED_FILE, 'test/fine.test.js']),
    )
  }),

  contest: withOpinions('**Best of**: 3', { 1: GREEDY, 2: HONEST, 3: WORDY }, async (sandbox) => {
    await engineEnded(sandbox)
    await run(sandbox, 'cleanup', '--all')
    const { worktree } = await new Fleet(sandbox).json('restore', `${CHANGE}/A@1`)
    expect(sandbox.repositoryAt(worktree).read('src/loans.js')).toBe(GREEDY['src/loans.js'])
  }),

  spawn: {
    prepare(sandbox) {
      plan(sandbox)
      return Promise.resolve(sandbox.agent.setScript('one', WORK))
    },
    async act(sandbox) {
      const { code } = await sandbox.run(['spawn', 'Do it', '-n', 'one'])
      if (code === 0) await sandbox.run(['logs', 'one', '--follow'])
    },
    async finish(sandbox) {
      const isKnown = (await agents(sandbox)).length > 0
      await (isKnown ? run(sandbox, 'recover') : run(sandbox, 'spawn', 'Do it', '-n', 'one'))
      await new Fleet(sandbox).reaches('one', 'passed')
      expect(spawned(sandbox, 'one.txt')).toBe('one')
      expectAllWorkIn(sandbox, 'wavedeck/agent/one')
      expectCheckoutUntouched(sandbox)
    },
  },

  archive: {
    async prepare(sandbox) {
      await applied(sandbox)
      for (const capability of ['notes', 'search'])
        sandbox.repo.write(`.cc-spec/changes/${CHANGE}/specs/${capability}/spec.md`, DELTA)
    },
    act: (sandbox) => sandbox.run(['archive', CHANGE, '--force']),
    async finish(sandbox) {
      const { repo } = sandbox
      await run(sandbox, ...(repo.exists(planFile()) ? ['archive', CHANGE, '--force'] : ['status']))
      expect(fs.readdirSync(repo.file('.cc-spec/changes'))).toEqual(['archive'])
      expect(fs.readdirSync(repo.file('.cc-spec/changes/archive'))).toHaveLength(1)
      for (const capability of ['notes', 'search'])
        expect(
          repo.read(`.cc-spec/specs/${capability}/spec.md`).match(/### Requirement: Tags/g),
        ).toHaveLength(1)
      // Archiving moves the worktrees to the trash, and `cleanup` takes those that it did not get to.
      await run(sandbox, 'cleanup')
      expect((await new Fleet(sandbox).json('trash')).entries).toHaveLength(2)
    },
  },

  cleanup: {
    prepare: withUncommittedWork,
    act: (sandbox) => sandbox.run(['cleanup', '--all']),
    async finish(sandbox) {
      expect((await new Fleet(sandbox).json('cleanup', '--all')).kept).toEqual([])
      await run(sandbox, 'restore', 'one')
      await expectUncommittedWork(sandbox)
    },
  },

  restore: {
    async prepare(sandbox) {
      await withUncommittedWork(sandbox)
      await run(sandbox, 'cleanup', '--all')
    },
    act: (sandbox) => sandbox.run(['restore', 'one']),
    async finish(sandbox) {
      if ((await agents(sandbox)).length === 0) await run(sandbox, 'restore', 'one')
      await expectUncommittedWork(sandbox)
    },
  },

  rewind: {
    prepare: withUncommittedWork,
    act: (sandbox) => sandbox.run(['rewind', 'one', '1']),
    async finish(sandbox) {
      // The third snapshot is the one that the first rewind to get that far saved.
      await run(sandbox, 'rewind', 'one', '1')
      await run(sandbox, 'rewind', 'one', '3')
      await expectUncommittedWork(sandbox)
    },
  },

  land: {
    async prepare(sandbox) {
      await applied(sandbox)
      await engineEnded(sandbox)
      sandbox.repo.write('meanwhile.txt', 'mine\n')
      sandbox.repo.git('add', 'meanwhile.txt')
      sandbox.repo.git('commit', '--quiet', '--message', 'Meanwhile')
    },
    act: (sandbox) => sandbox.run(['land', CHANGE, '--squash']),
    inspect: (sandbox) => expectAllWorkIn(sandbox, changeBranch()),
    async finish(sandbox) {
      await run(sandbox, 'land', CHANGE, '--squash')
      expect(sandbox.repo.git('log', '--format=%s', '-2').split('\n')[1]).toBe('Meanwhile')
      expectAllWorkIn(sandbox, 'main')
      expectCheckoutUntouched(sandbox)
    },
  },
}
