import type { EngineMethod, Params, Result } from '#contract/requests'
import { request, type Connection } from '../../engine/connection'
import { findProject } from '../../engine/find-project'
import { userEnvironment } from '../../system/environment'
import { attach } from '../socket/attach'
import { findAgent, type Place } from './find-target'

export type Ask = <M extends EngineMethod>(
  method: M,
  params: Omit<Params<M>, 'project'>,
) => Promise<Result<M>>

/** Runs a command's requests against a project's engine, which is started if need be. */
export async function withEngine<T>(
  project: string,
  use: (
    ask: Ask,
    onEvent: Connection['onEvent'],
    onDidClose: Connection['onDidClose'],
  ) => Promise<T>,
  { needsConsent = false } = {},
): Promise<T> {
  const engine = await attach(project, { environment: userEnvironment(), needsConsent })
  try {
    return await use(
      (method, params) => request(engine, method, { ...params, project } as Params<typeof method>),
      engine.onEvent,
      engine.onDidClose,
    )
  } finally {
    engine.dispose()
  }
}

/** Like `withEngine`, for the project of the current folder. */
export async function inThisProject<T>(use: (ask: Ask, project: string) => Promise<T>): Promise<T> {
  const project = await findProject(process.cwd())
  return withEngine(project, (ask) => use(ask, project))
}

/** Like `inThisProject`, for one of its agents. */
export async function withAgent<T>(
  id: string,
  use: (ask: Ask, place: Place) => Promise<T>,
): Promise<T> {
  const project = await findProject(process.cwd())
  const place = findAgent(project, id)
  return withEngine(project, (ask) => use(ask, place))
}
