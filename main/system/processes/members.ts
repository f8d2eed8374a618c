import type { ListedProcess, ProcessInfo } from './process-table'

const CLOCK_ERROR_MS = 1000

/** A process that we started ourselves. */
export interface Root {
  pid: number | undefined
  exitedAt: number | undefined
}

interface Clues {
  /** The tag, as `NAME=value`. */
  variable: string
  roots: Root[]
  hidesEnvironments: boolean
}

/** Picks a tree's processes out of all that are running. */
export function findMembers(all: ListedProcess[], clues: Clues): ProcessInfo[] {
  const { variable, roots, hidesEnvironments } = clues
  const ownGroup = all.find(({ pid }) => pid === process.pid)?.group
  const others = all.filter(({ pid }) => pid !== process.pid)
  const members = new Set(
    others.filter((each) => each.hasVariable(variable) || roots.some((root) => isOf(root, each))),
  )
  for (const member of members) {
    // An orphan whose tag cannot be read is known only by the process group that it shares.
    const takesGroup = hidesEnvironments && member.group !== ownGroup
    for (const each of others) {
      if (each.parent === member.pid || (takesGroup && each.group === member.group))
        members.add(each)
    }
  }
  return [...members]
}

/** The root itself, or a process in the group that it leads. */
function isOf({ pid, exitedAt }: Root, candidate: ProcessInfo): boolean {
  if (exitedAt === undefined) return candidate.pid === pid || candidate.group === pid
  // A group outlives its leader, but once it is empty its number may go to a stranger.
  return candidate.group === pid && candidate.startedAt <= exitedAt + CLOCK_ERROR_MS
}
