import { spawnSync } from 'node:child_process'
import { findProject } from '../../../../engine/find-project'
import { isWorktree } from '../../../../git/worktrees/worktree'
import { findChange, resolveChange } from '../../../../specs/changes'
import { quote } from '../../../../specs/findings'
import { listArchive, listSpecs } from '../../../../specs/library'
import { userEnvironment } from '../../../../system/environment'
import { badInput } from '../../../../system/problem'
import { oneLine } from '../../../../system/text'
import { ChangeRegistry } from '../../../../tasks/change/change-registry'
import { hasLanded } from '../../../../workflow/archive/cautions'
import { overviewOf, type ChangeOverview } from '../../../../workflow/overview'
import { CliCommand, jsonOption } from '../../cli-command'
import { readJob } from '../../find-target'
import { EXIT, paint, print, printJson, printProblems } from '../../output'

export default new CliCommand()
  .summary('show where something stands, and what is next')
  .description('show where something stands, and what to run next')
  .examples({
    'goto C-004': 'see what to run next',
    'goto add-tags -x': 'run it',
  })
  .completes({ id: 'changes' })
  .argument('<id>', 'C-004, C-004:02-PICKER, S-tags, A-20260201-001, or a name')
  .option('-x, --execute', 'run that next command')
  .option('-f, --force', 'with --execute, skip its question')
  .addOption(jsonOption)
  .action(async (id, { execute, force, json }) => {
    const root = await findProject(process.cwd())
    const destination = inLibrary(root, id) ?? inChanges(root, id)
    // `--force` is about the archive's question, so with it the archive is what was asked for.
    if (destination.next?.[0] === 'archive' && !force)
      destination.next = await landingFirst(root, destination.next)
    const { name, state, paths, next } = destination
    if (execute && next) {
      const args = [process.argv[1] ?? '', ...next]
      if (force && next[0] === 'archive') args.push('--force')
      if (json) args.push('--json')
      const { status } = spawnSync(process.execPath, args, { stdio: 'inherit' })
      process.exitCode = status ?? EXIT.interrupted
      return
    }
    if (json) return printJson(destination)
    print(oneLine(`${destination.id} ${name}${state ? `: ${state}` : ''}`))
    for (const path of paths) print(paint.dim(`  ${oneLine(path, 1000)}`))
    if (next) print(`Next: wavedeck ${next.join(' ')}`)
  })

interface Destination {
  kind: 'change' | 'task' | 'spec' | 'archive'
  id: string
  name: string
  state: string | null
  paths: string[]
  /** The arguments of the `wavedeck` command to run next. */
  next: string[] | null
}

/** Suggests `land` instead of the given command while the change's work has not landed. */
async function landingFirst(root: string, [command = '', name = '']: string[]): Promise<string[]> {
  const change = ChangeRegistry.read(root).find(name)
  const isUnlanded =
    change?.hasStarted &&
    !(await hasLanded({ folder: root, environment: userEnvironment() }, change))
  return [isUnlanded ? 'land' : command, name]
}

/** A spec or an archive entry, by its id or its name. A change of that name comes first. */
function inLibrary(root: string, id: string): Destination | undefined {
  if (id.includes(':') || findChange(root, id)) return undefined
  const isMeant = (...names: string[]) =>
    names.some((name) => name.toLowerCase() === id.toLowerCase())
  const spec = listSpecs(root).find((each) => isMeant(each.id, each.document.name))
  if (spec) {
    const { name, path } = spec.document
    return { kind: 'spec', id: spec.id, name, state: null, paths: [path], next: null }
  }
  const entry = listArchive(root).find((each) => isMeant(each.id, each.name))
  if (entry) {
    const paths = entry.documents.map(({ path }) => path)
    return { kind: 'archive', id: entry.id, name: entry.name, state: 'archived', paths, next: null }
  }
  if (!/^[SA]-/.test(id)) return undefined
  throw badInput({
    message: `Nothing has the id ${quote(id)}.`,
    remedy: 'Run `wavedeck list specs` or `wavedeck list archive` to see the ids.',
  })
}

function inChanges(root: string, id: string): Destination {
  const [named = '', taskId] = id.split(':')
  const [change] = overviewOf(root, resolveChange(root, named))
  if (!change) throw new Error(`${named} has just gone.`)
  printProblems(change.problems, 'warning')
  if (taskId === undefined) {
    const state = `${change.stage}, ${change.stages[change.stage].replace('_', ' ')}`
    const paths = change.documents.map(({ path }) => path)
    return {
      kind: 'change',
      id: change.id,
      name: change.name,
      state,
      paths,
      next: nextCommand(change),
    }
  }

  const task = change.tasks.find((each) => each.id.toLowerCase() === taskId.toLowerCase())
  if (!task)
    throw badInput({
      message: `${change.name} has no task ${quote(taskId)}.`,
      remedy: `Run \`wavedeck list tasks -c ${change.name}\`.`,
    })
  const worktree = readJob(root, { change: change.name, task: task.id }).place.worktree
  return {
    kind: 'task',
    id: `${change.id}:${task.id}`,
    name: task.name,
    state: task.status,
    paths: [`${change.path}/tasks.md:${task.line}`, ...(isWorktree(worktree) ? [worktree] : [])],
    next: task.status === 'completed' ? nextCommand(change) : ['apply', change.name],
  }
}

/** The command for a change's next step, as the arguments of `wavedeck`. */
function nextCommand({ next, name }: Pick<ChangeOverview, 'next' | 'name'>): string[] {
  switch (next) {
    // The proposal is written by hand, and the next command takes it as done.
    case 'specify':
    case 'clarify':
      return ['clarify', name]
    case 'finish_plan':
      return ['apply', name, '--dry-run']
    case 'await_draft':
    case 'review_draft':
      return ['draft', 'show', name]
    default:
      return [next, name]
  }
}
