/** No task and no agent can have this in its name. */
const MARK = '@'
const SIDE_ID = /^([^@]+)@(tests|0|[1-9]\d{0,3})$/

/** A job that works for another: it writes that one's sealed tests, or is one of its candidates, by number. */
export type Side = 'tests' | number

export function sideId(parent: string, side: Side): string {
  return `${parent}${MARK}${side}`
}

export function readSideId(id: string): { parent: string; side: Side } | undefined {
  const [, parent, side] = SIDE_ID.exec(id) ?? []
  return parent ? { parent, side: side === 'tests' ? side : Number(side) } : undefined
}

/** Names the folders of a task whose work has gone to a candidate, and that has none of its own yet. */
export function emptyHome(parent: string, serial: number): string {
  return `${parent}${MARK}open${serial}`
}
