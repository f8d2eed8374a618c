import { z } from 'zod'
import { badInput, explained } from '../../../system/problem'
import { someOf } from '../../../system/text'
import { quote } from '../../findings'
import { guessMessages } from '../guess-messages'
import { sections, stateOf, type Backlog, type Issue } from './backlog'
import { checksIn } from './commands'
import { criterion, readCriteria, withCommands } from './criteria'
import { idSchema, listSchema, textSchema, validate } from './records'

const DEFAULT_TAG = 'master'

const subtaskSchema = z.object({
  id: idSchema,
  title: z.string(),
  description: textSchema,
  details: textSchema,
  testStrategy: textSchema,
  acceptanceCriteria: textSchema,
  status: z.string().nullish(),
  dependencies: listSchema,
})
const taskSchema = subtaskSchema.extend({ subtasks: z.array(subtaskSchema).nullish() })
const tagSchema = z.object({ tasks: z.array(taskSchema) })
const hasTasks = z.object({ tasks: z.array(z.unknown()) })

/** Each tag's list, those with tasks first. A file from before tags is one list. */
export function tagsOf(json: unknown): Map<string, unknown> {
  if (hasTasks.safeParse(json).success) return new Map([[DEFAULT_TAG, json]])
  const entries = Object.entries(z.record(z.string(), z.unknown()).safeParse(json).data ?? {})
  return new Map(entries.filter(([, list]) => hasTasks.safeParse(list).data?.tasks.length))
}

export interface TagChoice {
  /** The one that the user asked for. */
  tag?: string | undefined
  /** The one that Task Master is switched to. */
  currentTag?: string | undefined
}

export function readTaskMaster(json: unknown, file: string, choice: TagChoice): Backlog {
  const lists = tagsOf(json)
  const names = [...lists.keys()]
  const tag =
    choice.tag ??
    [choice.currentTag, DEFAULT_TAG, ...names].find((name) => name && lists.has(name)) ??
    ''
  if (!lists.has(tag)) {
    const values = { tag: quote(tag), tags: someOf(names.map(quote), 20) }
    throw badInput({ file, ...explained('import.noSuchTag', values) })
  }
  const { tasks } = validate(tagSchema, lists.get(tag), { file })
  const others = names.filter((name) => name !== tag)
  return {
    format: 'task-master',
    name: tag === DEFAULT_TAG ? undefined : tag,
    issues: tasks.map(issueOf),
    tags: [tag, ...others],
    guesses: guessMessages({ otherTags: others.map(quote) }),
  }
}

function issueOf(task: z.output<typeof taskSchema>): Issue {
  const state = stateOf(task.status)
  const subtasks = task.subtasks ?? []
  const commandsOf = ({ status, testStrategy }: z.output<typeof subtaskSchema>) =>
    state === 'open' && stateOf(status) === 'open' ? checksIn(testStrategy) : []
  const criteria = [
    ...subtasks.map((subtask) => ({
      text: subtask.title,
      state: stateOf(subtask.status ?? task.status),
      commands: commandsOf(subtask),
    })),
    ...readCriteria(task.acceptanceCriteria, state),
  ]
  // Among sub-tasks, a plain number is a sibling, and `4.2` is a sub-task of task 4.
  const foreign = subtasks.flatMap(({ dependencies }) =>
    dependencies.filter((id) => id.includes('.')),
  )
  return {
    key: task.id,
    label: task.id,
    title: task.title,
    state,
    description: sections(
      ['', describe({ ...task, acceptanceCriteria: '' })],
      ...subtasks
        .filter(({ status }) => stateOf(status) !== 'shelved')
        .map((subtask): [string, string] => [subtask.title, describe(subtask)]),
    ),
    criteria: withCommands(criteria, criterion(task.title, state), commandsOf(task)),
    needs: [...task.dependencies, ...foreign].map((id) => id.replace(/^(\d+)\.\d+$/, '$1')),
  }
}

function describe(task: z.output<typeof subtaskSchema>): string {
  return sections(
    ['', task.description],
    ['', task.details],
    ['Acceptance criteria', task.acceptanceCriteria],
    ['Test strategy', task.testStrategy],
  )
}
