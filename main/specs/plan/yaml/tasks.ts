import { isMap, isScalar, stringify } from 'yaml'
import { msg } from '#contract/message'
import { explained } from '../../../system/problem'
import { quote, type Findings } from '../../findings'
import { MAX_TASKS, overLimit } from '../../limits'
import { keyText, parseYaml, type ParsedYaml } from '../../yaml/parse'
import { validateYaml } from '../../yaml/validate'
import { boxOn, readBoxes } from '../markdown/boxes'
import { withoutBreaks } from '../one-line'
import type { NewItem, NewTask } from '../render'
import { readStatusText } from '../status-words'
import { unsafeId } from '../task-id'
import { tasksYamlSchema, type YamlTask } from './schema'

/** The text of a file in `.cc-spec/templates/`, if there is one. */
export type TemplateReader = (name: string) => string | undefined

export type PlacedTask = NewTask & { line: number }

const TEMPLATES = '$templates/'

/** The tasks of a `tasks.yaml`, in the order of the file. */
export function readYamlTasks(
  text: string,
  readTemplate: TemplateReader,
  findings: Findings,
): PlacedTask[] {
  const yaml = parseYaml(text, findings)
  const entries = Object.entries(validateYaml(yaml, tasksYamlSchema, findings).tasks)
  reportEmptyTasks(yaml, findings)
  const top = yaml.lineOf(['tasks'])
  if (entries.length === 0) {
    throw findings.fatal(top, explained('plan.noTasks'))
  }
  if (entries.length > MAX_TASKS)
    throw findings.fatal(top, overLimit('plan.tooManyTasks', MAX_TASKS))
  const tasks = entries.map(([id, task]) =>
    taskOf(id, task, yaml.lineOf(['tasks', id]), readTemplate, findings),
  )
  findings.throwIfProblems()
  // An object lists keys that are numbers first.
  return tasks.sort((a, b) => a.line - b.line)
}

/** A key without a value counts as absent, and a task must not vanish that way. */
function reportEmptyTasks(yaml: ParsedYaml, findings: Findings): void {
  const tasks = yaml.document.get('tasks')
  for (const { key, value } of isMap(tasks) ? tasks.items : []) {
    if (value !== null && !(isScalar(value) && value.value === null)) continue
    findings.problem(
      yaml.lineOf(['tasks', keyText(key)]),
      explained('plan.emptyTask', { task: keyText(key) }),
    )
  }
}

function taskOf(
  id: string,
  task: YamlTask,
  line: number,
  readTemplate: TemplateReader,
  findings: Findings,
): PlacedTask {
  const { wave, name, status = '', deps, dependencies, profile, checklist, log, ...others } = task
  const unsafe = unsafeId(id)
  if (unsafe) findings.problem(line, unsafe)
  const reading = readStatusText(status)
  if (reading.doubt === 'unknown') {
    const message = msg('plan.unknownStatus', { task: id, text: quote(status), status: 'pending' })
    findings.warn(line, message, msg('plan.yamlStatuses'))
  }
  const itemsOf = (item: string | NewItem): NewItem[] => {
    if (typeof item !== 'string') return [item]
    if (!item.startsWith(TEMPLATES)) return writtenItems(item)
    const items = readBoxes(readTemplate(item.slice(TEMPLATES.length)) ?? '')
    if (items.length > 0) return items
    findings.warn(line, explained('plan.noChecklist', { checklist: quote(item), task: id }))
    return [{ text: item, checked: false }]
  }
  return {
    id,
    line,
    name: name ?? '',
    wave,
    status: reading.status,
    dependencies: [...(deps ?? []), ...(dependencies ?? [])],
    profile,
    description: Object.entries(others).map(paragraphOf).join('\n\n'),
    checklist: checklist.flatMap(itemsOf),
    log: Object.entries(log ?? {}).map(([key, value]) => `${key}: ${textOf(value)}`),
  }
}

/** Plain text is one open item. A block of text is an item for each line, if it has boxes. */
function writtenItems(text: string): NewItem[] {
  const lines = readBoxes(text).length > 0 ? text.split('\n') : [text]
  return lines
    .map(withoutBreaks)
    .filter((line) => line !== '')
    .map((content) => boxOn({ content, start: 0 }) ?? { text: content, checked: false })
}

/** Any other key is for the agent to read. */
function paragraphOf([key, value]: [string, unknown]): string {
  if (['desc', 'description'].includes(key)) return textOf(value)
  const text = textOf(value)
  const isBlock = typeof value === 'object' || text.includes('\n')
  return `**${key}**:${isBlock ? '\n' : ' '}${text}`
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return value.trim()
  if (Array.isArray(value)) return value.map((entry) => `- ${textOf(entry)}`).join('\n')
  return stringify(value, { lineWidth: 0 }).trim()
}
