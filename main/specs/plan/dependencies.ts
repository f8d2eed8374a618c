import { idKey, withoutMarkup, withoutNotes } from './markdown/inline'

interface Listed {
  id: string
  wave: number
}

const NOTHING = /^(?:[-—–/]+|none|no|nil|null|n\/a|无|無|无依赖|没有|暂无)$/
const EVERYTHING = /^(?:all|\*|全部|所有)$/
const JOINER = /^(?:and|[+&]|和|与)$/
const RANGE_SIGN = /~|\.{2,3}|[–—]|至|到/

/** The references in a Dependencies cell: ids, numbers, ranges, wildcards or `ALL`. */
export function splitReferences(cell: string): string[] {
  return withoutNotes(withoutMarkup(cell))
    .normalize('NFKC')
    .replace(/<br ?\/?>/gi, ',')
    .replace(/\s+/g, ' ')
    .replace(/(?<=\d) (?:to|[-~–—至到]) (?=\d)/gi, '~')
    .split(/[ ,;、。]+/)
    .filter((reference) => reference !== '')
}

/** Whether a Dependencies cell says `ALL`. */
export function needsAllEarlier(cell: string): boolean {
  return splitReferences(cell).some((reference) => EVERYTHING.test(idKey(reference)))
}

/** Tasks sorted by a key, so that a range is found without scanning them all. */
class SortedTasks<Key extends string | number> {
  private readonly entries: { key: Key; id: string }[]

  constructor(tasks: Listed[], keyOf: (task: Listed) => Key | undefined) {
    this.entries = tasks
      .flatMap((task) => {
        const key = keyOf(task)
        return key === undefined ? [] : [{ key, id: task.id }]
      })
      .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
  }

  /** The ids whose key is at least `from` and below `until`. */
  between(from: Key, until: Key): string[] {
    return this.entries.slice(this.firstAtLeast(from), this.firstAtLeast(until)).map(({ id }) => id)
  }

  private firstAtLeast(key: Key): number {
    let low = 0
    let high = this.entries.length
    while (low < high) {
      const middle = (low + high) >>> 1
      const entry = this.entries[middle]
      if (entry && entry.key < key) low = middle + 1
      else high = middle
    }
    return low
  }
}

/** Expands references to full ids. Only `ALL` depends on waves, and none on the order of the rows. */
export class DependencyResolver {
  private readonly ids: Map<string, string>
  private readonly byKey: SortedTasks<string>
  private readonly byNumber: SortedTasks<number>
  private readonly byWave: SortedTasks<number>

  constructor(tasks: Listed[]) {
    this.ids = new Map(tasks.map(({ id }) => [idKey(id), id]))
    this.byKey = new SortedTasks(tasks, ({ id }) => idKey(id))
    this.byNumber = new SortedTasks(tasks, ({ id }) => numberOf(id))
    this.byWave = new SortedTasks(tasks, ({ wave }) => wave)
  }

  /** Null if the reference names no task. */
  resolve(reference: string, dependent: Listed): string[] | null {
    const key = idKey(reference)
    const exact = this.ids.get(key)
    if (exact !== undefined) return [exact]
    if (NOTHING.test(key) || JOINER.test(key)) return []
    if (EVERYTHING.test(key)) return this.byWave.between(0, dependent.wave)

    const group = this.wildcard(key) ?? this.numbered(key) ?? this.range(key) ?? []
    if (group.length === 0) return null
    // A range or wildcard may include the task itself. If it matches only that task, it is a cycle.
    return group.length > 1 ? group.filter((id) => id !== dependent.id) : group
  }

  private wildcard(key: string): string[] | null {
    if (!key.endsWith('*')) return null
    const prefix = key.slice(0, -1)
    return this.byKey.between(prefix, `${prefix}\uffff`)
  }

  private numbered(key: string): string[] | null {
    const digits = /^#?(\d+)$/.exec(key)?.[1]
    return digits === undefined ? null : this.withNumbers(Number(digits), Number(digits))
  }

  private range(key: string): string[] | null {
    const ends = key.split(RANGE_SIGN.test(key) ? RANGE_SIGN : '-')
    const [first, last] = ends.slice(0, 2).map((end) => this.numberAtEnd(end))
    if (ends.length !== 2 || first === undefined || last === undefined) return null
    return this.withNumbers(first, last)
  }

  /** Both ends must exist, or a typing slip would quietly shorten the range. */
  private numberAtEnd(end: string): number | undefined {
    const number = /^\d+$/.test(end) || this.ids.has(end) ? numberOf(end) : undefined
    return number !== undefined && this.withNumbers(number, number).length > 0 ? number : undefined
  }

  private withNumbers(first: number, last: number): string[] {
    return this.byNumber.between(first, last + 1)
  }
}

/** The 7 of `07-API` or `T07`. */
export function numberOf(id: string): number | undefined {
  const digits = /^(?:\p{L}+[-_]?)?(\d+)/u.exec(idKey(id))?.[1]
  return digits === undefined ? undefined : Number(digits)
}
