import path from 'node:path'
import { z } from 'zod'
import { quote } from '../../findings'
import { scanLines } from '../../plan/markdown/lines'
import { guessMessages } from '../guess-messages'
import { sections, type Backlog, type Issue, type SourceFile } from './backlog'
import { checksIn, isComplete, joinScript } from './commands'
import { criterion, readCriteria, withCommands } from './criteria'
import { listSchema, readFrontMatter, splitFrontMatter } from './records'

const TASK_START = /^[ \t]*<task(?=[\s>])/m
const ELEMENT = /<([a-z][\w-]*)(?: [^<>]*)?>/g
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }
const ASK =
  'This is a checkpoint: a person must act or decide. Ask them, and wait for their answer.'

const headerSchema = z.object({
  wave: z.coerce.number().optional().catch(undefined),
  depends_on: listSchema.optional(),
  requirements: listSchema,
})

interface Plan extends z.output<typeof headerSchema> {
  /** Such as `02-01`. */
  id: string
  issues: Issue[]
  checkpoints: Issue[]
  overview: string
}

export function isGsdPlan({ text }: SourceFile): boolean {
  return (
    TASK_START.test(text) &&
    scanLines(text).lines.some(({ content }) => /^\s*<tasks?[\s>]/.test(content))
  )
}

/** `neighbours` are the names of the files beside the plans. GSD writes a summary there when a plan is done. */
export function readGsd(files: SourceFile[], neighbours: string[]): Backlog {
  const plans = files
    .map((file) => readPlan(file, neighbours))
    .filter(({ issues }) => issues.length > 0)
  const unknown = plans.flatMap((plan) => linkPlan(plan, plans))
  const [first] = files
  const phase = /^phase:\s*["']?[\d.]*-?([^"'\n]*)/m.exec(
    splitFrontMatter(first?.text ?? '').header,
  )?.[1]
  return {
    format: 'gsd',
    name: phase ? [phase, ...(plans.length === 1 ? [plans[0]?.id] : [])].join(' ') : undefined,
    issues: plans.flatMap(({ issues }) => issues),
    overview: plans.map(({ overview }) => overview).join('\n\n'),
    guesses: guessMessages({
      dependencyUnknown: [...new Set(unknown)],
      checkpoint: plans.flatMap(({ checkpoints }) => checkpoints.map(({ title }) => quote(title))),
    }),
  }
}

/** Makes a plan's first task wait for other plans, and gives the ones that it names but are not there. */
function linkPlan(plan: Plan, plans: Plan[]): string[] {
  const { wave, depends_on: named, issues } = plan
  const numbersOf = (id: string) => (id.match(/\d+/g) ?? []).map(Number).join('.')
  const find = (name: string) =>
    plans.find(({ id }) => `.${numbersOf(id)}`.endsWith(`.${numbersOf(name)}`))
  // GSD also uses waves to keep apart plans that edit the same file. Before it had them, it ran plans in turn.
  const lastWave = Math.max(
    ...plans.flatMap((other) => ((other.wave ?? Infinity) < (wave ?? 0) ? (other.wave ?? []) : [])),
  )
  const earlier =
    wave === undefined && named === undefined
      ? plans.slice(0, plans.indexOf(plan)).slice(-1)
      : plans.filter((other) => other.wave === lastWave)
  const needed = [...earlier, ...(named ?? []).flatMap((name) => find(name) ?? [])]
  issues[0]?.needs.push(
    ...needed.flatMap((other) => (other === plan ? [] : (other.issues.at(-1)?.key ?? []))),
  )
  return (named ?? []).filter((name) => !find(name))
}

function readPlan(file: SourceFile, neighbours: string[]): Plan {
  const header = readFrontMatter(file, headerSchema)
  const name = path.basename(file.path)
  const id = name.replace(/-?PLAN\.md$/i, '')
  const summary = name.replace(/PLAN\.md$/i, 'SUMMARY.md')
  const state = summary !== name && neighbours.includes(summary) ? 'done' : 'open'
  const [before = '', ...blocks] = splitFrontMatter(file.text).body.split(TASK_START)
  const around = new Map(elementsOf(before + (blocks.at(-1)?.split('</task>').at(-1) ?? '')))
  const checkpoints: Issue[] = []

  const issues = blocks.map((block, index): Issue => {
    const isCheckpoint = /^[^>]*type=["']checkpoint/.test(block)
    const elements = elementsOf(block.split('</task>', 1).join(''))
    const field = new Map(elements)
    const heading = ['name', 'decision', 'what-built', 'action']
      .map((tag) => field.get(tag))
      .find(Boolean)
    const title =
      heading
        ?.split('\n', 1)
        .join('')
        .replace(/^Task \d+\w?\s*[:.-]\s*/i, '') ?? `Task ${index + 1}`
    const verify = [
      field.get('verify'),
      index === blocks.length - 1 ? around.get('verification') : '',
    ]
    const criteria = ['acceptance_criteria', 'done'].flatMap((tag) =>
      readCriteria(field.get(tag) ?? '', state),
    )
    const issue: Issue = {
      key: `${file.path}#${index}`,
      title,
      state,
      description: sections(
        ['', isCheckpoint ? ASK : ''],
        ...elements
          .filter(([tag]) => !['name', 'acceptance_criteria', 'done'].includes(tag))
          .map(([tag, text]): [string, string] => [captionOf(tag), text]),
      ),
      criteria: withCommands(
        criteria,
        criterion(title, state),
        verify.flatMap((text) => commandsIn(text ?? '')),
      ),
      needs: index === 0 ? [] : [`${file.path}#${index - 1}`],
      requirements: header.requirements,
    }
    if (isCheckpoint && state === 'open') checkpoints.push(issue)
    return issue
  })

  const mustHaves = /^must_haves:.*\n((?:[ \t].*\n?|\n)+)/m.exec(
    splitFrontMatter(file.text).header,
  )?.[1]
  const overview = sections(
    ['', `## Plan ${id}`],
    // These two tell GSD's own executor what to load and what to write afterwards.
    ...[...around]
      .filter(([tag]) => !['execution_context', 'output', 'tasks'].includes(tag))
      .map(([tag, text]): [string, string] => [captionOf(tag), text]),
    ['Must haves', mustHaves && `\`\`\`yaml\n${mustHaves.trimEnd()}\n\`\`\``],
  )
  return { ...header, id, issues, checkpoints, overview }
}

function commandsIn(verify: string): string[] {
  const automated = elementsOf(verify).filter(([tag]) => tag === 'automated')
  if (automated.length === 0) return checksIn(decode(verify))
  return automated.flatMap(([, text]) => {
    if (/^(?:Run )?`(?!``)/.test(text)) return checksIn(decode(text))
    const command = joinScript(decode(text)) ?? ''
    return isComplete(command) ? command : []
  })
}

/** The outer elements of a text. It only looks like XML: code with `<` and `&` stands in it unescaped. */
function elementsOf(text: string): [tag: string, text: string][] {
  const elements: [string, string][] = []
  const closed = new Set([...text.matchAll(/<\/([\w-]+)>/g)].map(([, tag]) => tag))
  let position = 0
  for (const { 0: opening, 1: tag = '', index } of text.matchAll(ELEMENT)) {
    if (index < position || !closed.has(tag) || tag === 'tasks') continue
    const end = text.indexOf(`</${tag}>`, index)
    if (end === -1) closed.delete(tag)
    else elements.push([tag, dedent(text.slice(index + opening.length, end))])
    position = Math.max(position, end)
  }
  return elements
}

function dedent(text: string): string {
  const [first = '', ...lines] = text.trimEnd().split('\n')
  const indent = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  )
  return [first.trim(), ...lines.map((line) => line.slice(indent))].join('\n').replace(/^\n+/, '')
}

function decode(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|apos);/g, (whole, name: string) => ENTITIES[name] ?? whole)
}

function captionOf(tag: string): string {
  return tag.charAt(0).toUpperCase() + tag.slice(1).replace(/[_-]/g, ' ')
}
