import { z } from 'zod'

const line = z.string().trim().min(1).max(2000)
const id = z.string().trim().min(1).max(200)
const description = z.string().max(100_000)
const wave = z.number().int().min(0).max(9999)
const op = <Name extends string>(name: Name) => z.object({ op: z.literal(name) })

/** An item is named by what it says, so that it is found wherever it has moved. */
export const itemAddressSchema = z.object({
  /** Its whole text, as the editor saw it. */
  was: z.string(),
  /** Only where several items of the task say the same: which of them, from 0, and how many there were. */
  twin: z.object({ nth: z.number().int().min(0), of: z.number().int().min(2) }).optional(),
})
export type ItemAddress = z.infer<typeof itemAddressSchema>
const item = { task: id, ...itemAddressSchema.shape }

export const taskFieldsSchema = z.object({
  name: z.string(),
  dependencies: z.array(z.string()),
  profile: z.string().nullable(),
  agent: z.string().nullable(),
  requirements: z.array(z.string()),
})
export type TaskFields = z.infer<typeof taskFieldsSchema>

/** `tasks` are those that the editor saw in the wave. With others there now, the number means another wave. */
const seenWave = { wave, tasks: z.array(id).optional() }

/** An edit of a plan, made on the file as it is at that moment. */
export const planOperationSchema = z.discriminatedUnion('op', [
  /** With no id, one is made from the next free number and the name. */
  op('add_task').extend({
    id: id.optional(),
    name: line,
    wave,
    dependencies: z.array(id),
    items: z.array(line),
    description: description.optional(),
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
    /** `was` is the text that the editor saw. What was edited elsewhere since is merged. */
    description: z.object({ was: description, text: description }).optional(),
    /** What the editor saw. A list then keeps what was added or removed elsewhere, and any other field that has changed is refused. */
    was: taskFieldsSchema.optional(),
  }),
  /** Moves some items to a new task in the same wave, with the same dependencies. What needed the old task needs both. */
  op('split_task').extend({ task: id, name: line, items: z.array(itemAddressSchema).min(1) }),
  /** Tasks that depended on the deleted task inherit its dependencies. */
  op('delete_task').extend({ task: id }),
  /** Here and in the other operations, a pasted box or bullet is not part of the text, and a pasted list makes several items. */
  op('add_item').extend({ task: id, text: line }),
  op('edit_item').extend({
    ...item,
    text: line.optional(),
    state: z.enum(['open', 'done', 'skipped']).optional(),
  }),
  op('delete_item').extend(item),
  /** Makes room: this wave and every later one move up by one. */
  op('insert_wave').extend(seenWave),
  /** Its tasks join the wave after it, and every later wave moves down by one. Those of the last wave join the one before. */
  op('delete_wave').extend(seenWave),
  /** The fewest waves that the dependencies allow. The tasks in `fixed` stay where they are. */
  op('arrange').extend({ fixed: z.array(id).optional() }),
])
export type PlanOperation = z.infer<typeof planOperationSchema>
