import fs from 'node:fs'
import path from 'node:path'
import { readBoxes } from '../specs/plan/markdown/boxes'
import type { Item } from '../specs/plan/model'
import { renamePatiently, temporaryName } from '../system/files'
import { makePrivateFolder, PRIVATE_FOLDER } from './private-folder'

export const TASK_FILE_NAME = 'task.md'
/** Whatever an agent made larger than this is no longer a task file. */
const MAX_BYTES = 5 * 1024 * 1024

type Box = Pick<Item, 'text' | 'checked'>

/** The brief in a worktree, where the agent ticks its boxes. */
export class TaskFile {
  readonly path: string
  /** Each box as it was last seen here. Only a difference is the agent's doing, so edits to the plan stand. */
  private seen = new Map<string, boolean>()

  constructor(private readonly worktree: string) {
    this.path = path.join(worktree, PRIVATE_FOLDER, TASK_FILE_NAME)
  }

  /** Writes a fresh brief. The one that it replaces may hold the agent's notes, and is kept beside it. */
  write(brief: string, items: Item[]): void {
    const folder = makePrivateFolder(this.worktree)
    const previous = this.read()
    if (previous !== undefined && previous !== brief)
      renamePatiently(this.path, path.join(folder, 'task.previous.md'))
    const temporary = temporaryName(this.path)
    fs.writeFileSync(temporary, brief)
    renamePatiently(temporary, this.path)
    this.seen = byKey(items)
  }

  append(text: string): void {
    fs.appendFileSync(this.path, text)
  }

  /** Takes over a file that an earlier engine wrote, so that the ticks which it missed are found. */
  adopt(items: Item[]): void {
    if (this.read() !== undefined) this.seen = byKey(items)
  }

  /** Whether the file still shows every item as the plan has it. */
  matches(items: Item[]): boolean {
    const text = this.read()
    const boxes = byKey(readBoxes(text ?? ''))
    return (
      text !== undefined && [...byKey(items)].every(([key, checked]) => boxes.get(key) === checked)
    )
  }

  /** The boxes that the agent changed since the last call, by index. One that it deleted or reworded is unticked. */
  takeTicks(items: Item[]): Map<number, boolean> {
    const boxes = byKey(readBoxes(this.read() ?? ''))
    const ticks = new Map<number, boolean>()
    for (const [index, key] of [...byKey(items).keys()].entries()) {
      const checked = boxes.get(key) ?? false
      if (items[index]?.skipped || (this.seen.get(key) ?? checked) === checked) continue
      this.seen.set(key, checked)
      ticks.set(index, checked)
    }
    return ticks
  }

  private read(): string | undefined {
    const stat = fs.lstatSync(this.path, { throwIfNoEntry: false })
    return stat?.isFile() && stat.size <= MAX_BYTES ? fs.readFileSync(this.path, 'utf8') : undefined
  }
}

export function renderFeedback(feedback: string): string {
  return `\n## Feedback\n\n${feedback.trim()}\n`
}

/** Boxes are known by their text, and those with the same text by their order. */
function byKey(boxes: Box[]): Map<string, boolean> {
  const counts = new Map<string, number>()
  const entries = boxes.map(({ text, checked }) => {
    const count = (counts.get(text) ?? 0) + 1
    counts.set(text, count)
    return [`${count} ${text}`, checked] as const
  })
  return new Map(entries)
}
