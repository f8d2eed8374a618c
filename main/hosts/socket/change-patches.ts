import { z } from 'zod'
import type { AppEvent } from '#contract/events'
import { changeViewSchema } from '#contract/project'
import { taskViewSchema, type TaskView } from '#contract/task'

type ChangeUpdate = Extract<AppEvent, { type: 'change.updated' }>

/** A `change.updated` in which a task that is as it was last sent is only its id. A large plan then costs the same for each task. */
export const patchMessageSchema = z.object({
  jsonrpc: z.literal('2.0'),
  method: z.literal('patch'),
  params: z.object({
    project: z.string(),
    view: changeViewSchema.extend({ tasks: z.array(z.union([z.string(), taskViewSchema])) }),
  }),
})
export type PatchMessage = z.infer<typeof patchMessageSchema>

/** The engine's end of one socket. */
export class PatchWriter {
  private readonly sent = new Map<string, Map<string, string>>()

  write({ project, view }: ChangeUpdate): PatchMessage {
    const before = this.sent.get(view.name)
    const texts = new Map(view.tasks.map((task) => [task.id, JSON.stringify(task)]))
    this.sent.set(view.name, texts)
    const tasks = view.tasks.map((task) =>
      before?.get(task.id) === texts.get(task.id) ? task.id : task,
    )
    return { jsonrpc: '2.0', method: 'patch', params: { project, view: { ...view, tasks } } }
  }
}

/** The client's end. */
export class PatchReader {
  private readonly received = new Map<string, Map<string, TaskView>>()

  read({ params: { project, view } }: PatchMessage): ChangeUpdate {
    const before = this.received.get(view.name)
    const tasks = view.tasks.flatMap((task) =>
      typeof task === 'string' ? (before?.get(task) ?? []) : task,
    )
    this.received.set(view.name, new Map(tasks.map((task) => [task.id, task])))
    return { type: 'change.updated', project, view: { ...view, tasks } }
  }
}
