import { z } from 'zod'
import { problemMessage, problemsOf } from '../../../system/problem'
import { guessMessages } from '../guess-messages'
import { stateOf, type Backlog, type Issue, type SourceFile } from './backlog'
import { readCriteria, splitCriteria } from './criteria'
import { idSchema, listSchema, readFrontMatter, splitFrontMatter } from './records'

/** Comments by which Backlog.md finds its sections again. */
const MARKER = /^<!-- [A-Z_:]+:(?:BEGIN|END) -->[ \t]*\n?/gm

const headerSchema = z.object({
  id: idSchema,
  title: idSchema,
  status: z.string().optional(),
  dependencies: listSchema,
  parent_task_id: idSchema.optional(),
  parent: idSchema.optional(),
})

export function isBacklogTask({ text }: SourceFile): boolean {
  const { header } = splitFrontMatter(text)
  return [/^id:\s*["']?[a-z]*-?\d/im, /^title:/m, /^status:/m].every((key) => key.test(header))
}

export function readBacklogTasks(files: SourceFile[]): Backlog {
  const failures: unknown[] = []
  const issues = files.flatMap((file) => {
    try {
      return issueOf(file)
    } catch (error) {
      failures.push(error)
      return []
    }
  })
  if (issues.length === 0) throw failures[0]
  issues.sort((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true }))
  return {
    format: 'backlog.md',
    name: issues.length === 1 ? issues[0]?.title : 'backlog',
    issues,
    guesses: guessMessages({ fileUnread: failures.flatMap(problemsOf).map(problemMessage) }),
  }
}

function issueOf(file: SourceFile): Issue {
  const header = readFrontMatter(file, headerSchema)
  const state = stateOf(header.status)
  const { criteria, rest } = splitCriteria(splitFrontMatter(file.text).body.replace(MARKER, ''))
  const key = keyOf(header.id)
  const parent = header.parent_task_id ?? header.parent ?? /^(.+)\.\d+$/.exec(key)?.[1]
  return {
    key,
    label: header.id,
    title: header.title,
    state,
    description: rest.replace(/^\s*## Description\n/, ''),
    criteria: readCriteria(criteria, state),
    needs: header.dependencies.map(keyOf),
    parent: parent && keyOf(parent),
  }
}

/** `task-007`, `TASK-7` and `7` are one task, and old links keep a prefix that the project has changed. */
function keyOf(id: string): string {
  return id.replace(/^[a-z]+-(?=\d)/i, '').replace(/(?<!\d)0+(?=\d)/g, '')
}
