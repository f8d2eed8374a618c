import { z } from 'zod'
import { appViewSchema } from './app'
import { changeViewSchema, projectViewSchema } from './project'

const event = <Type extends string>(type: Type) =>
  z.object({ type: z.literal(type), project: z.string() })

/** `offset` counts the characters that the terminal has received, up to the end of `data`. */
const output = { terminal: z.string(), data: z.string(), offset: z.number() }

export const engineEventSchema = z.discriminatedUnion('type', [
  event('project.updated').extend({ view: projectViewSchema }),
  event('change.updated').extend({ view: changeViewSchema }),
  /** A change's review comments or viewed marks have changed. */
  event('review.changed').extend({ change: z.string() }),
  /** The result of `delivery.get` has changed. */
  event('delivery.changed').extend({ change: z.string() }),
  /** Replaces whatever the viewer shows. */
  event('terminal.snapshot').extend({ ...output, cols: z.number(), rows: z.number() }),
  event('terminal.data').extend(output),
])
export type EngineEvent = z.infer<typeof engineEventSchema>

export const appEventSchema = z.discriminatedUnion('type', [
  ...engineEventSchema.options,
  z.object({ type: z.literal('app.updated'), view: appViewSchema }),
  /** One of the commands that the page gave to `menu.set`. */
  z.object({ type: z.literal('menu.chosen'), command: z.string() }),
])
export type AppEvent = z.infer<typeof appEventSchema>
