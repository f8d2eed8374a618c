import type { Problem } from '#contract/problem'
import type { Entrant } from '#contract/second-opinions'
import type { TaskStatus } from '#contract/progress'

export interface Plan {
  /** In the order of the table's rows. */
  tasks: Task[]
  warnings: Problem[]
}

export interface Task {
  id: string
  name: string
  wave: number
  /** The highest wave among the task and all that it depends on, directly or not. */
  effectiveWave: number
  status: TaskStatus
  /** Full ids, whatever shorthand the plan uses. */
  dependencies: string[]
  profile: string | null
  /** The agent that it asks for, in place of the executor. */
  agent: string | null
  /** The names or numbers of the requirements that it serves. */
  requirements: string[]
  /** In place of `gate.sealed_tests`. */
  sealedTests?: boolean
  /** Two or more candidates. */
  bestOf?: Entrant[]
  /** The line of its row in the table. */
  line: number
  checklist: Item[]
  /** Its section as Markdown, without the heading, comments and execution log. */
  description: string
}

export interface Item {
  /** All the text after the box, `(verify: ...)` included. */
  text: string
  /** The rest of its text, if that wraps onto more lines. */
  wrapped?: string
  checked: boolean
  skipped: boolean
  /** The nearest sub-heading or bold label above it, which may name a dimension. */
  heading: string | null
  verify: string | null
}
