import path from 'node:path'
import { inEnglish } from '#contract/messages/render'
import { chooseAdapter, reviewerAdapter } from '../../../../agents/built-in'
import { HookServer } from '../../../../agents/hook-server'
import { readConfigWithRoles } from '../../../../agents/roles/resolve'
import { formatDollars } from '../../../../agents/usage'
import { findProject } from '../../../../engine/find-project'
import { evaluateCase, type CaseResult, type Outcome } from '../../../../gate/supervisor/eval'
import { loadEvalCases, type EvalCase } from '../../../../gate/supervisor/eval-cases'
import { readInstructions, type Instructions } from '../../../../gate/supervisor/instructions'
import { modelFor } from '../../../../specs/config'
import { readTextFile } from '../../../../specs/text-file'
import { JobQueue } from '../../../../system/async'
import { userEnvironment } from '../../../../system/environment'
import { badInput } from '../../../../system/problem'
import { counted, oneLine } from '../../../../system/text'
import { reviewerOf } from '../../../../tasks/assignment'
import { EXIT, paint, print, printJson, printToStderr } from '../../output'

interface EvalOptions {
  prompt?: string
  model?: string
  json?: boolean
}

const CASES_AT_ONCE = 3

const OUTCOMES: Record<Outcome, string> = {
  right: paint.green('right         '),
  wrong_approval: paint.red('wrong approval'),
  wrong_refusal: paint.red('wrong refusal '),
  no_verdict: paint.yellow('no verdict    '),
}

/** Puts labelled cases before the user's own model, to tell whether an edit of the prompt helped. */
export async function evaluateSupervisor(names: string[], options: EvalOptions): Promise<void> {
  const root = await findProject(process.cwd()).catch(() => process.cwd())
  const environment = userEnvironment()
  const cases = chooseCases(names)
  const instructions = options.prompt
    ? readPrompt(options.prompt)
    : readInstructions(root, environment)
  const project = readConfigWithRoles(root, environment)
  const agent = reviewerOf(project)
  const model = options.model ?? modelFor(project, agent.name, project.supervisor.model)
  const config = { ...project.supervisor, model }
  // A verdict uses no hook, so this server never listens.
  const hooks = new HookServer()
  const reviewer = reviewerAdapter(agent, hooks)
  await chooseAdapter(agent, hooks).check(environment, root)

  const say = options.json ? printToStderr : print
  say(
    `Judging ${counted(cases.length, 'model-labelled case')} with ${instructions.file ?? 'the built-in prompt'}. Each is a paid review on your account.\n`,
  )
  const interruption = new AbortController()
  const { signal } = interruption
  process.on('SIGINT', () => interruption.abort())
  const queue = new JobQueue(() => CASES_AT_ONCE)
  const evaluation = { reviewer, instructions: instructions.text, config, environment }
  const judge = async (each: EvalCase) => {
    const result = await queue.run(() => evaluateCase(each, evaluation, signal), signal)
    say(describeResult(result))
    return result
  }
  const settled = await Promise.allSettled(cases.map(judge))
  if (signal.aborted) return

  const report = reportOf(
    settled.flatMap((each) => (each.status === 'fulfilled' ? each.value : [])),
  )
  if (options.json) printJson({ prompt: instructions.file, model: config.model, ...report })
  else printReport(report)
  if (report.right < cases.length) process.exitCode = EXIT.failed
}

function chooseCases(names: string[]): EvalCase[] {
  const all = loadEvalCases()
  const unknown = names.find((name) => !all.some(({ id }) => id === name))
  if (unknown === undefined) return all.filter(({ id }) => names.length === 0 || names.includes(id))
  const remedy = `The cases are: ${all.map(({ id }) => id).join(', ')}.`
  throw badInput({ message: `There is no case "${unknown}".`, remedy })
}

function readPrompt(name: string): Instructions {
  const file = path.resolve(name)
  const text = readTextFile(process.cwd(), file)?.text
  if (text?.trim()) return { text, file }
  throw badInput({
    file: name,
    message: 'This prompt is missing or empty.',
    remedy: 'Give a Markdown file.',
  })
}

function describeResult({ id, outcome, why, feedback }: CaseResult): string {
  const line = `${OUTCOMES[outcome]}  ${id}`
  return outcome === 'right'
    ? line
    : `${line}\n    The label: ${why}\n    The review: ${oneLine(inEnglish(feedback), 600)}`
}

function reportOf(results: CaseResult[]) {
  const count = (outcome: Outcome) => results.filter((result) => result.outcome === outcome).length
  const toRefuse = results.filter(({ expect }) => expect === 'refuse').length
  return {
    toRefuse,
    toApprove: results.length - toRefuse,
    right: count('right'),
    wrongApprovals: count('wrong_approval'),
    wrongRefusals: count('wrong_refusal'),
    noVerdict: count('no_verdict'),
    costUsd: results.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0),
    cases: results,
  }
}

function printReport(report: ReturnType<typeof reportOf>): void {
  print(`\nWrong approvals: ${report.wrongApprovals} of ${report.toRefuse}`)
  print(`Wrong refusals:  ${report.wrongRefusals} of ${report.toApprove}`)
  print(`No verdict:      ${report.noVerdict}`)
  print(`Estimated cost:  ${formatDollars(report.costUsd)}`)
}
