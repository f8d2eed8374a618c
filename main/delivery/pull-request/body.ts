import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import builtIn from '../../../resources/templates/pull-request.md?raw'
import { secretsIn, withoutSecrets } from '../../gate/secrets/leaks'
import { changedFiles, type CommitRange } from '../../git/changed-files'
import { projectPath } from '../../specs/paths'
import { readTextFile } from '../../specs/text-file'
import { isInside } from '../../system/files'
import { badInput } from '../../system/problem'
import { fillTemplate, formatDuration, plainText, startOf } from '../../system/text'
import type { JobGroup } from '../../tasks/job'
import { readSideId } from '../../tasks/side-ids'
import { totalUsage, type TaskState } from '../../tasks/state'
import { describeResult } from '../check-result'
import type { DeliveryContext } from '../context'
import { linkedReferences } from '../issues/linked'
import { targetOf, titleOf } from '../naming'
import { readContract } from './contract'
import { describeDependencies, describeExports, describeFiles } from './describe-contract'
import { describeCost, describeEvidence } from './describe-evidence'
import { describeWork } from './describe-work'
import { codeBlock, fitting, inert } from './markdown'

const TEMPLATES = ['.cc-spec/templates/pr-template.md', '.maestro/templates/pr-template.md']
const SUMMARY_ROOM = 8000
/** GitHub takes 65,536 characters. */
const BODY_ROOM = 64_000
const START = '<!-- wavedeck:start -->'
const END = '<!-- wavedeck:end -->'

/** It closes the linked issues, except those that are `keptOpen`. */
export async function writeBody(
  context: DeliveryContext,
  range: CommitRange,
  keptOpen: string[] = [],
): Promise<string> {
  const { repository, change, services } = context
  const template = readTemplate(context)
  const files = await changedFiles(repository, range)
  const { exports, dependencies } = await readContract(repository, files)
  const usage = totalUsage(change.states.all)
  const summary = summarise(change)
  const facts = {
    title: inert(titleOf(change)),
    summary,
    interfaceChanges: describeExports(exports),
    dependencyChanges: describeDependencies(dependencies),
    fileChanges: describeFiles(files),
    evidence: describeEvidence(
      change,
      services.settings.config,
      await describeResult(context, range.head),
    ),
    cost: describeCost(usage),
    branch: inert(change.branch),
    // The names that Maestro's templates use.
    prompt: summary,
    newDependencies: describeDependencies(dependencies.filter(({ before }) => before === null)),
    duration: durationOf(change),
    tokensUsed: usage.inputTokens + usage.cachedTokens + usage.outputTokens,
    toolCalls: 'not counted',
    agentId: inert(targetOf(change)),
  }
  // These come first and outside the template, where no code block or comment can swallow them.
  const closing = describeClosing(context, keptOpen)
  const room = BODY_ROOM - closing.length - fillTemplate(template, facts).length
  const words = await describeWork(context, room)
  const body = `${closing}\n\n${fillTemplate(template, { ...facts, ...words }).trim()}`.trim()
  // A prompt, a command or a reason may quote a secret, and some of them have been escaped since.
  const unescaped = body.replace(/&#8203;|\\(?=[^\w\s]|_)/g, '')
  const secrets = await secretsIn(repository, services.settings.config, `${body}\n${unescaped}`)
  return withoutSecrets(
    body,
    secrets.flatMap((secret) => [secret, { ...secret, value: inert(secret.value) }]),
  )
}

/** Puts our part into a body, and keeps what people have written around it. */
export function withOurPart(body: string, ours: string): string {
  const marked = `${START}\n${ours}\n${END}`
  const [start, end] = [body.indexOf(START), body.lastIndexOf(END)]
  if (start < 0 || end < start) return [body.trimEnd(), marked].filter(Boolean).join('\n\n')
  return body.slice(0, start) + marked + body.slice(end + END.length)
}

function readTemplate({ repository, services }: DeliveryContext): string {
  const named = services.settings.config.pr.template
  for (const file of named ? [named] : TEMPLATES) {
    const found = readTextFile(repository.folder, file)
    if (!found) continue
    assertPublishable(repository.folder, file)
    return found.text.replace(/\r\n/g, '\n')
  }
  if (!named) return builtIn
  throw badInput({
    file: named,
    message: msg('template.missing'),
    remedy: msg('pr.createTemplate'),
  })
}

/** The repository chooses the template, and must not make us publish `.env` or a file from elsewhere. */
function assertPublishable(root: string, file: string): void {
  const real = fs.realpathSync(path.resolve(root, file))
  if (!isInside(root, real)) {
    const message = msg('pr.templateLinksOut')
    throw badInput({ file, message, remedy: msg('pr.templateLinksOut.remedy') })
  }
  if (!/\.(md|markdown)$/i.test(real)) {
    const message = msg('pr.templateNotMarkdown', { file: projectPath(root, real) })
    throw badInput({ file, message, remedy: msg('pr.templateNotMarkdown.remedy') })
  }
}

/** Work that is not finished must not close its issues. A task that was begun and then deleted may have been for any of them. */
function describeClosing({ repository, change }: DeliveryContext, keptOpen: string[]): string {
  const isFinished =
    change.tasks.every(({ status }) => status === 'completed') &&
    change.states.ids.every(
      (id) => readSideId(id) || change.find(id) || !wasAbandoned(change.states.get(id)),
    )
  return linkedReferences(repository.folder, change)
    .map((issue) => `- ${isFinished && !keptOpen.includes(issue) ? 'Closes' : 'Part of'} ${issue}`)
    .join('\n')
}

function wasAbandoned({ agent, lastMerge }: TaskState): boolean {
  return agent.starts > 0 && lastMerge === null
}

function summarise(change: JobGroup): string {
  if (change.prompt !== null) {
    const prompt = plainText(change.prompt)
    return codeBlock(prompt.length > SUMMARY_ROOM ? `${startOf(prompt, SUMMARY_ROOM)}…` : prompt)
  }
  const completed = change.tasks.filter(({ status }) => status === 'completed')
  const lines = completed.map(({ name }) => `- ${inert(name)}`)
  return fitting(lines, SUMMARY_ROOM, (shown) => shown.join('\n'))
}

/** From the first start to the last end, by the clock. */
function durationOf(change: JobGroup): string {
  const times = change.states.all.flatMap(({ spans }) =>
    [spans[0]?.start ?? [], spans.at(-1)?.end ?? []].flat(),
  )
  return formatDuration(times.length > 0 ? Math.max(...times) - Math.min(...times) : 0)
}
