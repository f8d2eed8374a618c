import { SPAWNED_PREFIX } from '#contract/fleet'
import type { ChangeView, ProjectView } from '#contract/project'
import type { EngineMethod, Params, Result } from '#contract/requests'
import type { Caller } from '../../apply/consent'
import { request, type Connection } from '../../engine/connection'
import { findProject } from '../../engine/find-project'
import { resolveChange } from '../../specs/changes'
import { userEnvironment } from '../../system/environment'
import { Emitter } from '../../system/lifecycle'
import { badInput } from '../../system/problem'
import { attach } from '../socket/attach'
import { findAgent, findTarget, idOf, type Place } from './find-target'
import { abortOnSignals, commandResources } from './lifetime'

export type Ask = <M extends EngineMethod>(
  method: M,
  params: Omit<Params<M>, 'project'>,
) => Promise<Result<M>>

/** A command's link to a project's engine. The engine is started, if need be, by the first request. */
export interface Session {
  project: string
  ask: Ask
  engine: () => Promise<Connection>
  dispose: () => void
}

/** The caller disposes it. */
export function createSession(project: string, caller: Partial<Caller> = {}): Session {
  let attaching: Promise<Connection> | undefined
  const engine = () =>
    (attaching ??= attach(project, {
      environment: userEnvironment(),
      needsConsent: false,
      ...caller,
    }))
  const ask: Ask = async (method, params) =>
    request(await engine(), method, { ...params, project } as Params<typeof method>)
  // A failure to attach has been reported by the request that caused it.
  const dispose = () => void attaching?.then((connection) => connection.dispose()).catch(() => {})
  return { project, ask, engine, dispose }
}

/** A session that lasts until the command ends. */
export async function openProject(folder = process.cwd()): Promise<Session> {
  return commandResources.add(createSession(await findProject(folder)))
}

export type ChangeSession = Session & { change: string }

/** With no name, it is the newest change. */
export async function openChange(name: string | undefined): Promise<ChangeSession> {
  const session = await openProject()
  return { ...session, change: resolveChange(session.project, name) }
}

export async function openAgent(name: string): Promise<Session & { place: Place; id: string }> {
  const session = await openProject()
  const place = findAgent(session.project, name)
  return { ...session, place, id: idOf(place) }
}

/** For a command about an agent, a change or a task. With no name, it is the newest change. */
export async function openWork(
  name: string | undefined,
): Promise<ChangeSession & { task: string | null }> {
  if (name === undefined) return { ...(await openChange(name)), task: null }
  const session = await openProject()
  return { ...session, ...findTarget(session.project, name) }
}

/** Refuses a single planned task, because delivering it would deliver its whole change. */
export async function openDelivery(name: string | undefined): Promise<ChangeSession> {
  const { task, ...session } = await openWork(name)
  if (task === null || session.change.startsWith(SPAWNED_PREFIX)) return session
  throw badInput({
    message: `${task} is delivered with the rest of its change.`,
    remedy: `Name the change alone: ${session.change}.`,
  })
}

/** Calls the listener with each new view of the session's change. */
export async function watchChange(
  { engine, change }: ChangeSession,
  listener: (view: ChangeView) => void,
): Promise<void> {
  const connection = await engine()
  connection.onEvent((event) => {
    if (event.type === 'change.updated' && event.view.name === change) listener(event.view)
  })
}

export type LiveProject = Awaited<ReturnType<typeof followProject>>

/** For a command that follows the project that it was typed in, by its engine's events. */
export async function followProject() {
  const { project: root, ask, engine } = await openProject()
  const ending = abortOnSignals()
  const { onEvent, onDidClose } = await engine()
  onDidClose(() => ending.abort())
  const changed = new Emitter()
  const views = new Map<string, ChangeView>()
  let latest: ProjectView | undefined
  onEvent((event) => {
    if (event.type === 'change.updated') views.set(event.view.name, event.view)
    else if (event.type === 'project.updated') latest = event.view
    else return
    changed.fire()
  })
  // An event that comes with the answer is at least as new as it.
  const first = await ask('project.get', {})
  for (const view of [...first.changes, ...first.agents])
    if (!views.has(view.name)) views.set(view.name, view)
  const state = () => {
    const project = latest ?? first.project
    const named = (names: string[]) => names.flatMap((name) => views.get(name) ?? [])
    return { project, changes: named(project.changes), agents: named(project.agents) }
  }
  // `ending` aborts on Ctrl+C or SIGTERM, when the engine ends, and when the command is done.
  return { root, ask, onEvent, state, onDidChange: changed.event, ending }
}
