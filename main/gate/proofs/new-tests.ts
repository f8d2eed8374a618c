import type { CheckRun } from '#contract/evidence'
import { msg, type Message } from '#contract/message'
import type { Item } from '../../specs/plan/model'
import { oneLine } from '../../system/text'
import type { CheckResult } from '../check-results'
import { dimensionOf } from '../dimensions'
import { isSuite } from '../running/test-files'
import { findBreakages, type Breakage, type Breakages } from './breakages'
import { quotedTest, doubt, doubtfulFinding, finding, type Finding, type Submission } from './proof'
import { TestProbe, type Reaction } from './test-probe'
import { isTestSide } from './test-side'

const NAME = 'new_tests'
const MAX_MUTANTS = 8
/** How many mutants that the changed tests missed are also given to the whole suite. */
const MAX_WIDENED = 2
/** Such an item asks for no new test. */
const ONLY_RUNS_TESTS =
  /\b(existing|still|pass(es|ing)?|green|run|runs|verify)\b|现有|已有|通过|运行/i
const WRITES_TESTS = /\b(add|write|create|new|cover)|新增|添加|编写|覆盖/i

/** If the task changes code and claims or adds tests, a test fails when that code is broken. */
export async function proveNewTests(
  submission: Submission,
  results: CheckResult[],
): Promise<Finding> {
  const { task, config, files } = submission
  const notApplicable = (text: Message) => finding(NAME, 'not_applicable', text)
  const claims = task.checklist.some((item) => claimsTests(item, submission))
  const adds = files.some(({ path, added, removed }) => isTestSide(path) && added > removed)
  if (!claims && !adds && !files.some(({ path }) => path.endsWith('.rs')))
    return notApplicable(msg('proof.new.noTests'))
  const breakages = await findBreakages(submission)
  if (!breakages) return notApplicable(msg('proof.new.noCode'))
  if (!claims && !adds && !breakages.addsInlineTests) return notApplicable(msg('proof.new.noTests'))

  const suites = results.filter(
    (result) => isSuite(result) && [undefined, task.id].includes(result.check.task),
  )
  if (suites.length === 0) return finding(NAME, 'unproved', msg('proof.new.noRunner'))
  if (config.gate.mutationMs === 0) return finding(NAME, 'unproved', msg('proof.new.off'))

  const probe = await TestProbe.open(submission, results, suites)
  const deadline = performance.now() + config.gate.mutationMs
  const hasTime = () => performance.now() < deadline
  return breakages.mutants.length === 0 && breakages.hasOtherLanguage
    ? tryWithoutTheCode(submission, probe, breakages)
    : tryMutants(probe, breakages, hasTime)
}

function claimsTests(item: Item, { config }: Submission): boolean {
  const claim = item.text.replace(/[(（]\s*verify.*/is, '')
  const isAboutTests = item.checked && dimensionOf(item, config.scoring) === 'test_coverage'
  return isAboutTests && (WRITES_TESTS.test(claim) || !ONLY_RUNS_TESTS.test(claim))
}

/** For a language that is not parsed. Code that does not compile counts here, since nothing finer can be tried. */
async function tryWithoutTheCode(
  { files }: Submission,
  probe: TestProbe,
  { reverted }: Breakages,
): Promise<Finding> {
  const { kind } = await probe.try(reverted, { isWide: true })
  if (kind !== 'missed')
    return finding(
      NAME,
      'passed',
      msg(kind === 'noticed' ? 'proof.new.reverted' : 'proof.new.unbuilt'),
      probe.runs,
    )
  const subject = files.map((file) => [file.path, file.new?.id])
  const summary = msg('doubt.passesWithoutCode')
  const [file = null] = reverted.edits.keys()
  return doubtfulFinding(
    NAME,
    [doubt(subject, { proof: NAME, summary, file, before: '', after: '', output: '' })],
    probe.runs,
  )
}

async function tryMutants(
  probe: TestProbe,
  { reverted, addsNames, mutants }: Breakages,
  hasTime: () => boolean,
): Promise<Finding> {
  const hasNewFunction = mutants.some(({ mutant }) => mutant?.isInNewFunction)
  // That old tests guard an old function says nothing of the tests for a new one.
  const counts = ({ mutant }: Breakage, { kind, isByNewTest }: Reaction) =>
    kind === 'noticed' && (isByNewTest || !hasNewFunction || mutant?.isInNewFunction === true)

  const missed: Breakage[] = []
  let noticedByOldTest: Finding | undefined
  for (const [index, breakage] of [
    ...(addsNames ? [] : [reverted]),
    ...mutants.slice(0, MAX_MUTANTS),
  ].entries()) {
    if (index > 0 && !hasTime()) break
    const reaction = await probe.try(breakage, { isWide: false })
    if (counts(breakage, reaction)) return noticed(breakage, reaction, probe.runs)
    if (reaction.kind === 'noticed') noticedByOldTest ??= noticed(breakage, reaction, probe.runs)
    // Taking back a change that only touched types or speed breaks nothing.
    if (reaction.kind === 'missed' && breakage.mutant) missed.push(breakage)
  }
  for (const breakage of probe.isNarrow ? missed.slice(0, MAX_WIDENED) : []) {
    if (!hasTime()) break
    const reaction = await probe.try(breakage, { isWide: true })
    if (counts(breakage, reaction)) return noticed(breakage, reaction, probe.runs)
  }

  const mutant = missed[0]?.mutant
  if (!mutant)
    return noticedByOldTest ?? finding(NAME, 'unproved', msg('proof.new.unbreakable'), probe.runs)
  const { file, line, before, after } = mutant
  const summary = msg('doubt.unnoticed', { place: `${file}:${line}`, count: missed.length })
  const others = missed
    .slice(1)
    .map(({ mutant }) => `${mutant?.file}:${mutant?.line}  ${oneLine(mutant?.after ?? '')}`)
  const found = doubt([file, before, after], {
    proof: NAME,
    summary,
    file,
    before,
    after,
    output: others.join('\n'),
  })
  return doubtfulFinding(NAME, [found], probe.runs)
}

function noticed({ mutant }: Breakage, { test }: Reaction, runs: CheckRun[]): Finding {
  const by = test ? quotedTest(test) : msg('proof.new.aTest')
  const text = mutant
    ? msg('proof.new', { test: by, place: `${mutant.file}:${mutant.line}` })
    : msg('proof.new.revertedBy', { test: by })
  return finding(NAME, 'passed', text, runs)
}
