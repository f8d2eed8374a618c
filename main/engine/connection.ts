import type { z } from 'zod'
import type { AppEvent } from '#contract/events'
import { requests, type Method, type Params, type Result } from '#contract/requests'
import type { Reply } from '#contract/wire'
import type { Disposable, Event } from '../system/lifecycle'
import { badInput, ProblemError, problemsOf } from '../system/problem'

/** One client's line to whatever answers the contract, in this process or in another. */
export interface Connection extends Disposable {
  /** Never rejects: a failure is a reply. */
  call(method: string, params: unknown): Promise<Reply>
  readonly onEvent: Event<AppEvent>
  /** Fires when the other side goes away. */
  readonly onDidClose: Event<void>
}

/** A typed call, which throws the problems of a failure. */
export async function request<M extends Method>(
  connection: Connection,
  method: M,
  params: Params<M>,
): Promise<Result<M>> {
  const reply = await connection.call(method, params)
  if (!reply.ok) throw new ProblemError(reply.problems)
  return requests[method].result.parse(reply.result) as Result<M>
}

/** A handler for each method. One whose result is null may return nothing. */
export type Handlers<Methods extends Method, Client> = {
  [M in Methods]: (
    params: Params<M>,
    client: Client,
  ) => Answer<Result<M>> | Promise<Answer<Result<M>>>
}
type Answer<T> = [T] extends [null] ? void : T

/** Checks a request against the contract, and hands it to its handler. */
export async function dispatch<Methods extends Method, Client>(
  handlers: Handlers<Methods, Client>,
  { method, params }: { method: string; params: unknown },
  client: Client,
): Promise<Reply> {
  if (!Object.hasOwn(handlers, method)) return badRequest(`There is no request "${method}".`)
  const schema: z.ZodType = requests[method as Methods].params
  const parsed = schema.safeParse(params)
  if (!parsed.success) return malformed(method, parsed.error)
  try {
    const result = await handlers[method as Methods](parsed.data as Params<Methods>, client)
    return { ok: true, result: result ?? null }
  } catch (error) {
    return failure(error)
  }
}

export function failure(error: unknown): Reply {
  return { ok: false, problems: problemsOf(error) }
}

export function malformed(method: string, error: z.ZodError): Reply {
  const issues = error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`)
  return badRequest(`The request "${method}" is malformed. ${issues.join('; ')}`)
}

function badRequest(message: string): Reply {
  return failure(badInput({ message }))
}
