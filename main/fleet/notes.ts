import { randomUUID } from 'node:crypto'
import type { TaskEvent } from '../tasks/events'

export function noteAdded(text: string, { isRework = false } = {}): TaskEvent {
  return { type: 'noteAdded', note: { id: randomUUID(), text, isRework } }
}
