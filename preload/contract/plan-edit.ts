import { z } from 'zod'

const line = z.string().trim().min(1).max(2000)
const id = z.string().trim().min(1).max(200)
const wave = z.number().int().min(0).max(9999)
const op = <Name extends string>(name: Name) => z.object({ op: z.literal(name) })

/** An item is named by its place and by the text that the editor saw, so that a stale edit is refused. */
const item = { task: id, index: z.number().int().min(0), was: z.string() }

/** An edit of a plan, made on the file as it is at that moment. */
export const planOperationSchema = z.discriminatedUnion('op', [
  /** With no id, one is made from the next free number and the name. */
  op('add_task').extend({
    id: id.optional(),
    name: line,
    wave,
    dependencies: z.array(id),
    items: z.array(line),
    description: z.string().max(100_000).optional(),
    requirements: z.array(line).optional(),
  }),
  /** Only the fields that are given change. */
  op('edit_task').extend({
    task: id,
    name: line.optional(),
    dependencies: z.array(id).optional(),
    profile: line.nullable().optional(),
    agent: line.nullable().optional(),
    requirements: z.array(line).optional(),
  }),
  /** Moves some items to a new task in the same wave, with the same dependencies. What needed the old task needs both. */
  op('split_task').extend({ task: id, name: line, items: z.array(z.number().int().min(0)).min(1) }),
  /** Tasks that depended on the deleted task inherit its dependencies. */
  op('delete_task').extend({ task: id }),
  op('add_item').extend({ task: id, text: line }),
  op('edit_item').extend({
    ...item,
    text: line.optional(),
    state: z.enum(['open', 'done', 'skipped']).optional(),
  }),
  op('delete_item').extend(item),
  /** Makes room: this wave and every later one move up by one. */
  op('insert_wave').extend({ wave }),
  /** Its tasks join the wave after it, and every later wave moves down by one. */
  op('delete_wave').extend({ wave }),
  /** The fewest waves that the dependencies allow. The tasks in `fixed` stay where they are. */
  op('arrange').extend({ fixed: z.array(id).optional() }),
])
export type PlanOperation = z.infer<typeof planOperationSchema>
