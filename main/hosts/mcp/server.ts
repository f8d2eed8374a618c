import { once } from 'node:events'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { z } from 'zod'
import type { CheckRun } from '#contract/evidence'
import { englishJson } from '#contract/messages/render'
import type { ChangeView } from '#contract/project'
import type { Result } from '#contract/requests'
import type { TaskView } from '#contract/task'
import { findProject } from '../../engine/find-project'
import { resolveChange } from '../../specs/changes'
import { messageOf, ProblemError, problemsOf } from '../../system/problem'
import { VERSION } from '../../system/version'
import { inboxJson, listAgents } from '../cli/printing/agent-list'
import { listReviews, readWithReviews } from '../cli/printing/review-list'
import { createSession, type Ask } from '../cli/session'
import { taskJson } from '../cli/printing/task-json'

const INSTRUCTIONS =
  "Wavedeck runs coding agents on this repository's plans. You can read their state, add tasks and start a run. Only the user can approve, answer, override, land or push, in the Wavedeck window or on its command line."

const ofChange = {
  change: z.string().optional().describe('Its name or id. By default, the newest'),
}
type State = Result<'project.get'>

const annotations = { readOnlyHint: true }
const line = z.string().min(1).max(2000)

/**
 * The MCP server for the user's own assistant. It has no tools for decisions that only a person may
 * make.
 */
function createMcpServer(project: string): McpServer {
  const server = new McpServer(
    { name: 'wavedeck', version: VERSION },
    { instructions: INSTRUCTIONS },
  )
  // Each call attaches anew, so that an assistant which stays open for days keeps no engine alive.
  const answer = async (use: (ask: Ask) => Promise<unknown>) => {
    const session = createSession(project, { needsConsent: true })
    try {
      return { content: [{ type: 'text' as const, text: englishJson(await use(session.ask)) }] }
    } catch (error) {
      return { isError: true, content: [{ type: 'text' as const, text: explain(error) }] }
    } finally {
      session.dispose()
    }
  }
  const changeNamed = async (ask: Ask, name: string | undefined): Promise<ChangeView> => {
    const change = resolveChange(project, name)
    const view = (await ask('project.get', {})).changes.find((each) => each.name === change)
    if (!view) throw new Error(`The change ${change} has gone.`)
    if (view.problems.length > 0) throw new ProblemError(view.problems)
    return view
  }

  const view = (name: string, description: string, read: (state: State) => unknown) =>
    server.registerTool(name, { description, annotations }, () =>
      answer(async (ask) => read(await ask('project.get', {}))),
    )
  const taskView = (name: string, description: string, read: (task: TaskView) => unknown) =>
    server.registerTool(name, { description, inputSchema: ofChange, annotations }, ({ change }) =>
      answer(async (ask) => (await changeNamed(ask, change)).tasks.map(read)),
    )

  view(
    'list_changes',
    'Lists the changes, each with its next step and how many of its tasks are merged.',
    ({ changes }) => changes.map(changeJson),
  )
  taskView(
    'list_tasks',
    "Lists a change's tasks, with their waves, states and checklists.",
    stateJson,
  )
  taskView(
    'get_scores',
    "Gives each task's score, and the checks that Wavedeck ran on it.",
    scoreJson,
  )
  server.registerTool(
    'list_inbox',
    {
      description:
        'Lists the agents that wait for the user and what each asks, and the work that is ready for review.',
      annotations,
    },
    () =>
      answer(async (ask) => {
        const state = await readWithReviews(ask)
        const waiting = listAgents(state).filter(({ task }) => task.needsPerson)
        return [...waiting.map(inboxJson), ...listReviews(state)]
      }),
  )

  const newTask = {
    ...ofChange,
    name: line,
    wave: z.number().int().min(0).max(9999),
    description: z.string().max(100_000).optional(),
    dependencies: z.array(line).default([]).describe('The ids of the tasks that it builds on'),
    items: z.array(line).default([]).describe('Its checklist'),
  }
  server.registerTool(
    'add_task',
    {
      description: "Adds a task to a change's plan, which must not be running.",
      inputSchema: newTask,
    },
    ({ change, ...task }) =>
      answer(async (ask) => {
        const before = await changeNamed(ask, change)
        // A run that a typed command started asks for no consent, and would run the task's `verify:` commands.
        if (before.run !== 'idle')
          throw new Error(`${before.name} is running. Add the task when it has ended.`)
        await ask('plan.edit', { change: before.name, operation: { op: 'add_task', ...task } })
        const known = new Set(before.tasks.map(({ id }) => id))
        return (await changeNamed(ask, before.name)).tasks
          .filter(({ id }) => !known.has(id))
          .map(taskJson)[0]
      }),
  )

  server.registerTool(
    'start_run',
    {
      description:
        "Starts a change's unfinished tasks, and returns at once. Follow it with list_tasks.",
      inputSchema: ofChange,
    },
    ({ change }) =>
      answer(async (ask) => {
        const { name, run } = await changeNamed(ask, change)
        // Starting a run again would also end the user's pause.
        if (run !== 'idle') return { change: name, started: false }
        return { change: name, ...(await ask('run.start', { change: name })) }
      }),
  )
  return server
}

function stateJson(task: TaskView): object {
  return { ...taskJson(task), agent: task.agent, state: task.state, reason: task.reason.text }
}

function changeJson({ name, workflow, run, tasks, problems }: ChangeView): object {
  const completed = tasks.filter(({ status }) => status === 'completed').length
  const { id, next } = workflow
  return { id, name, next, run, tasks: tasks.length, completed, problems }
}

function scoreJson(task: TaskView): object {
  const { id, status, score, rounds, verdict, flags, override } = task
  const round = verdict?.outdatedBy === 'commit' ? undefined : rounds.at(-1)
  return {
    id,
    status,
    verdict,
    score: score.total,
    threshold: score.threshold,
    dimensions: Object.fromEntries(
      Object.entries(score.dimensions).map(([name, { percent }]) => [name, percent]),
    ),
    checks: round?.checks.map(checkJson) ?? [],
    failures: round?.failures ?? [],
    flags: flags.map(({ text }) => text),
    overridden: override !== null,
  }
}

function checkJson({ command, outcome, exitCode, commit }: CheckRun): object {
  return { command, outcome, exitCode, commit }
}

function explain(error: unknown): string {
  const needsConsent = problemsOf(error).some(({ code }) => code === 'consent_required')
  return needsConsent
    ? 'The user has not approved the commands that this would run. They can, by pressing Run in the Wavedeck window.'
    : messageOf(error)
}

export async function serveMcp(folder: string | undefined): Promise<void> {
  const project = await findProject(folder ?? process.cwd())
  const server = createMcpServer(project)
  await server.connect(new StdioServerTransport())
  await once(process.stdin, 'end')
}
