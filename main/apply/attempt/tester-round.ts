import fs from 'node:fs'
import path from 'node:path'
import { msg, type Message } from '#contract/message'
import type { Reason } from '#contract/reason'
import type { CheckResult } from '../../gate/check-results'
import type { Failure } from '../../gate/failures'
import type { PinnedGate } from '../../gate/pinned-gate'
import { runSealed } from '../../gate/proofs/sealed-tests'
import { hasTestName, isTestFile, isTestSide } from '../../gate/proofs/test-side'
import { isSuite, type TestBench } from '../../gate/running/test-files'
import { MAX_SEALED_BYTES } from '../../gate/sealed/edit'
import { readSealed, seal, writeInto, type SealedFiles } from '../../gate/sealed/store'
import { languageOf } from '../../gate/syntax/languages'
import { parse } from '../../gate/syntax/tree'
import { readFileAt } from '../../git/changed-files'
import { readHead, type Commit } from '../../git/commit'
import type { Checkout } from '../../git/core'
import type { Config } from '../../specs/config/model'
import { isInside } from '../../system/files'
import { reason } from '../../system/reason'
import { fenced } from '../../system/text'
import type { TaskState } from '../../tasks/state'
import { openPrivateRepository, testerFiles } from '../../worktrees/tester-worktree'
import type { AttemptServices, AttemptContext } from './context'
import type { RoundResult } from './round'
import { trialFor } from './submission'

const NOTHING_TO_TEST = /^[\s>*_`#-]{0,8}(?:nothing to test|无需测试)[*_`]*\s?[:：]/im

interface TesterInput {
  config: Config
  gate: PinnedGate
  isUrgent: () => boolean
  signal: AbortSignal
}

/** A tester that is asked for a correction starts from the tests as they are now, which others may have changed. */
export async function prepareTester(
  { job, worktree }: AttemptContext,
  before: TaskState,
): Promise<void> {
  await openPrivateRepository(worktree.checkout)
  if (before.phase.kind !== 'idle' || !before.lastMerge) return
  const sealed = new Map([...readSealed(job)].filter(([, { by }]) => by === 'tester'))
  const { folder } = worktree.checkout
  for (const { what, subject } of job.owner.state.sealed.changes)
    if (what === 'dropped' && isTestSide(subject) && isInside(folder, path.join(folder, subject)))
      fs.rmSync(path.join(folder, subject), { force: true })
  writeInto(folder, sealed)
}

/** A tester's round: its test files are taken, shown to fail on the base, and sealed. Nothing is committed. */
export async function sealTests(
  { checks, clock }: Pick<AttemptServices, 'checks' | 'clock'>,
  { job, repository, worktree, progress }: AttemptContext,
  { config: current, gate, isUrgent, signal }: TesterInput,
): Promise<RoundResult> {
  const report = (why: Reason) => progress.report({ state: 'reviewing', reason: why })
  const { config, checks: list } = gate.rulesFor(job.owner.task, [], current)
  const trial = trialFor({ job, repository, checks, gate, signal, isUrgent, report }, config)
  const bench: TestBench = {
    repository,
    logFolder: checks.sealedLogFolder,
    run: (commit, some, options) =>
      checks.run({ ...trial, ...options, commit, checks: some, tree: 'base' }),
  }
  const base = await readHead(worktree.checkout)
  const files = await takeTestFiles({ job, worktree })
  const round = (failures: Failure[]) => ({
    at: new Date(clock.now()).toISOString(),
    commit: base.id,
    failures: failures.map(({ summary }) => summary),
    ...{ score: null, checks: [], proofs: [], definition: null },
  })

  const hasNothing = files.size === 0 && NOTHING_TO_TEST.test(job.state.agent.lastMessage)
  let fault =
    job.state.evidence.rounds.length === 0
      ? ((await syntaxFault(files)) ?? (await oldFileFault(repository, base, files)))
      : undefined
  if (!fault && !hasNothing) {
    const usual = await bench.run(base, list, { reuse: 'any', trustsFailure: true })
    fault = await faultOnBase(bench, { base, files, usual })
  }
  signal.throwIfAborted()
  if (fault) {
    job.dispatch({ type: 'roundFailed', round: round([fault]) })
    return {
      kind: 'failed',
      failures: [fault],
      forPerson: fault.isFinal ? reason('error', { message: fault.summary }) : undefined,
    }
  }

  const others = [...readSealed(job)].filter(([, { by }]) => by === 'user')
  const isCorrection = job.state.lastMerge !== null
  const changes = isCorrection
    ? [
        {
          what: 'corrected' as const,
          subject: [...files.keys()].join(', '),
          by: job.state.agent.workedBy ?? '',
          why: job.state.feedback.at(-1) ?? '',
        },
      ]
    : []
  if (!hasNothing || isCorrection) seal(job, new Map([...files, ...others]), { changes })
  job.dispatch({
    type: 'merging',
    merge: { commit: base.id, head: base.id, override: null },
    round: null,
  })
  return { kind: 'merged' }
}

async function takeTestFiles({
  job,
  worktree,
}: Pick<AttemptContext, 'job' | 'worktree'>): Promise<SealedFiles> {
  const { folder } = worktree.checkout
  const files: SealedFiles = new Map()
  for (const file of (await testerFiles(job, worktree.checkout)).filter(isTestSide)) {
    const place = path.join(folder, file)
    const stat = fs.lstatSync(place, { throwIfNoEntry: false })
    if (stat?.isFile() && stat.size <= MAX_SEALED_BYTES)
      files.set(file, { by: 'tester', content: fs.readFileSync(place) })
  }
  return files
}

type Fault = Failure & { isFinal?: boolean }

const faultOf = (summary: Message, detail: string): Fault => ({ summary, detail })

/** A file that does not parse fails on any code. Syntax may be newer than the grammar, so it goes back only once. */
async function syntaxFault(files: SealedFiles): Promise<Fault | undefined> {
  for (const [file, { content }] of files)
    if (isTestFile(file) && (await parse(languageOf(file), content.toString()))?.hasErrors)
      return faultOf(
        msg('tester.syntax', { file }),
        `\`${file}\` seems to have a syntax error, and would then fail on correct code too. Mend it, or end your turn again if it is sound.`,
      )
  return undefined
}

/** The implementer may change the same file. A project may need its tests there, so it goes back only once. */
async function oldFileFault(
  repository: Checkout,
  base: Commit,
  files: SealedFiles,
): Promise<Fault | undefined> {
  for (const file of [...files.keys()].filter(hasTestName))
    if (await readFileAt(repository, base.id, file))
      return faultOf(
        msg('tester.oldFile', { file }),
        `Put \`${file}\` back as it was, and move your tests to a new file. If the project finds tests only in that file, end your turn again.`,
      )
  return undefined
}

async function faultOnBase(
  bench: TestBench,
  { base, files, usual }: { base: Commit; files: SealedFiles; usual: CheckResult[] },
): Promise<Fault | undefined> {
  if (!usual.some(isSuite)) return { ...faultOf(msg('sealed.noRunner'), ''), isFinal: true }
  if (![...files.keys()].some(isTestFile))
    return faultOf(
      msg('tester.noFiles'),
      'You left no new or changed file of tests. Only files that are named or placed like the tests of this project are taken from you.',
    )
  const run = await runSealed(bench, base, { usual, files, isBase: true })
  if (run.hasFailed) return undefined
  const commands = run.runs.map(({ command }) => command).join('\n')
  return faultOf(
    msg('tester.passOnBase'),
    `Your tests do not fail on the code as it is now, so they cannot show that the task was done. Either they assert nothing new, or this does not run them:\n\n${fenced(commands)}`,
  )
}
