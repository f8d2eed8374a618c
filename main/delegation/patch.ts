/** What a patch does to one file. `from` is null for a new file, and `to` for one that is deleted. */
export interface FilePatch {
  from: string | null
  to: string | null
  /** Whether `from` stays although `to` is another file. */
  isCopy?: boolean
  hunks: Hunk[]
}

interface Hunk {
  /** Each begins with a space, a plus or a minus. */
  lines: string[]
  /** The hunk's stated position: at a line counted from 0, or after these lines. */
  at?: number
  after: string[]
}

/**
 * Reads a unified diff or a "*** Begin Patch" block. Models miscount the lines of a hunk, which the `diff`
 * package refuses, so the counts are passed over.
 */
export function parsePatch(patch: string): FilePatch[] {
  const lines = patch.trimEnd().split(/\r?\n/)
  const files: FilePatch[] = []
  let hunk: Hunk | undefined
  let moved: FilePatch | undefined
  const begin = (from: string | null, to: string | null, isCopy?: boolean) => {
    hunk = undefined
    const file = { from, to, isCopy, hunks: [] }
    files.push(file)
    return file
  }
  const open = (place: Partial<Hunk> = {}): Hunk => {
    const opened = { lines: [], after: [], ...place }
    files.at(-1)?.hunks.push(opened)
    return opened
  }

  for (let index = 0; index < lines.length; index++) {
    const [line = '', next = ''] = lines.slice(index, index + 2)
    const file = files.at(-1)
    const [, verb, name = ''] =
      /^(?:\*\*\* )?((?:Add|Update|Delete) File:|Move to:|(?:rename|copy) (?:from|to)) (.*?)\s*$/.exec(
        line,
      ) ?? []
    if (verb?.endsWith('File:')) {
      begin(verb.startsWith('Add') ? null : name, verb.startsWith('Delete') ? null : name)
      hunk = open()
    } else if (verb?.endsWith('from')) moved = begin(name, name, verb.startsWith('copy'))
    else if (verb && file) file.to = name
    else if (line.startsWith('--- ') && next.startsWith('+++ ')) {
      if (!moved) begin(nameIn(line, 'a/'), nameIn(next, 'b/'))
      moved = undefined
      index++
    } else if (line.startsWith('diff ')) hunk = moved = undefined
    else if (line.startsWith('@@')) {
      const [, start, count] = /^@@ -(\d+)(?:,(\d+))?/.exec(line) ?? []
      const heading = line.replace(/^@@|@@$/g, '').trim()
      // With no old lines, the number is that of the line before.
      if (start) hunk = open({ at: Number(start) - (count === '0' ? 0 : 1) })
      else hunk = open({ after: heading ? [heading] : [] })
    } else if (line === '*** End of File' && hunk) hunk.at = Number.MAX_SAFE_INTEGER
    else if (/^([ +-]|$)/.test(line)) hunk?.lines.push(line || ' ')
  }
  return files
}

function nameIn(header: string, prefix: string): string | null {
  const name = header.slice(4).replace(/\t.*/, '').trim()
  if (name === '/dev/null') return null
  return name.startsWith(prefix) ? name.slice(prefix.length) : name
}

/** The text with the hunks applied, with plain line ends. Undefined if it lacks the lines that one of them replaces. */
export function applyHunks(text: string, hunks: Hunk[]): string | undefined {
  const lines = text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/)
  const parts: string[][] = []
  let done = 0
  for (const hunk of hunks) {
    // Blank lines between the parts of a patch look like context.
    const body = hunk.lines.slice(0, hunk.lines.findLastIndex((line) => line !== ' ') + 1)
    const old = body.filter((line) => !line.startsWith('+')).map((line) => line.slice(1))
    let from = done
    for (const heading of hunk.after)
      from = Math.max(
        from,
        lines.findIndex((line, at) => at >= from && line.trim() === heading),
      )
    if (body.length === 0) {
      parts.push(lines.slice(done, from))
      done = from
      continue
    }

    const start = locate(lines, old, from, hunk.at ?? (old.length > 0 ? from : lines.length))
    if (start === undefined) return undefined
    parts.push(lines.slice(done, start))
    done = start
    for (const line of body) {
      if (line.startsWith('+')) parts.push([line.slice(1)])
      else if (line.startsWith('-')) done++
      else parts.push(lines.slice(done, ++done))
    }
  }
  return [...parts.flat(), ...lines.slice(done)].map((line) => `${line}\n`).join('')
}

/** The place of `wanted` that is nearest to `near`. One whose indentation matches comes first. */
function locate(lines: string[], wanted: string[], from: number, near: number): number | undefined {
  for (const tidy of [(line: string) => line.trimEnd(), (line: string) => line.trim()]) {
    const [all, sought] = [lines.map(tidy), wanted.map(tidy)]
    let best: number | undefined
    for (let start = from; start + sought.length <= all.length; start++) {
      if (best !== undefined && Math.abs(start - near) >= Math.abs(best - near)) break
      if (sought.every((line, offset) => all[start + offset] === line)) best = start
    }
    if (best !== undefined) return best
  }
  return undefined
}
