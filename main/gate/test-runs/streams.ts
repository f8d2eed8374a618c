import { plainText } from '../../system/text'

/** The lines of one program, apart from those that ran beside it. */
export interface Stream {
  lines: string[]
  /** The package's folder or name, if the prefix of its lines gave one. */
  folder?: string
}

/** The lines by which a task runner shows what prefix it uses. A colon alone is too common to go by. */
const ANNOUNCEMENTS = [
  /^(\S+ [\w:.-]+)\$ /, // pnpm
  /^(\S+ [\w:.-]+): Exited with code \d+$/, // Bun
  /^(\S+): cache (?:miss|hit|bypass)/, // Turborepo
  /^(\S+): (?:> \S+@\S* \S+|\$ \S)/, // Lerna, Nx
  /^(\[\S+\]): Process (?:started|exited)/, // Yarn
  /^(\[\S+\]) .* exited with code \d+$/, // concurrently
]
const PREFIXES = [/^(\S+):(?: |$)/, /^(\S+ \S+):(?: |$)/, /^(\[\S+\])(?: |$)/]

/** Nothing that a runner says about a test is this long, and it bounds the work on one line. */
const MAX_LINE_LENGTH = 2000

/** Empty lines are left out, because pnpm leaves them out and so no reader can rely on them. */
export function splitStreams(output: string): Stream[] {
  const lines = plainText(output)
    .split('\n')
    .map((line) => line.slice(0, MAX_LINE_LENGTH).trimEnd())
  const prefixed = new Map<string, Stream>()
  for (const line of lines) {
    for (const announcement of ANNOUNCEMENTS) {
      const prefix = announcement.exec(line)?.[1]
      if (prefix) prefixed.set(prefix, { lines: [], folder: folderOf(prefix) })
    }
  }

  const plain: Stream = { lines: [] }
  for (const line of lines) {
    const match = PREFIXES.map((prefix) => prefix.exec(line)).find(
      (found) => found && prefixed.has(found[1] ?? ''),
    )
    const text = line.slice(match?.[0].length ?? 0)
    if (text !== '') (prefixed.get(match?.[1] ?? '') ?? plain).lines.push(text)
  }
  return [plain, ...prefixed.values()]
}

function folderOf(prefix: string): string | undefined {
  return /^\[?(?:@[^/]+\/)?([^\s:\]]+)/.exec(prefix)?.[1]
}
