import path from 'node:path'
import picomatch from 'picomatch'

export interface Invocation {
  /** The words that start the runner, joined by spaces. */
  program: string
  /** What follows them. */
  args: string[]
  /** Relative to the folder in which it runs, like the paths that `readFile` takes. */
  files: string[]
  readFile: (file: string) => string | undefined
}

/** What a runner's flags are. They differ in whether the next word is their value. */
export interface Flags {
  switches: string
  valued: string
  /** The options that a focused run leaves out, with their values. */
  dropped?: RegExp
}

export interface Arguments {
  flags: string[]
  positionals: string[]
}

/** Undefined if a word follows an unknown flag, since it could be that flag's value or a path. */
export function splitArguments(words: string[], known: Flags): Arguments | undefined {
  const [switches, valued] = [known.switches.split(/\s+/), known.valued.split(/\s+/)]
  const result: Arguments = { flags: [], positionals: [] }
  for (let index = 0; index < words.length; index++) {
    const [word = '', next] = words.slice(index, index + 2)
    if (word === '--') return undefined
    if (!word.startsWith('-')) {
      result.positionals.push(word)
      continue
    }
    const isFollowed = next !== undefined && !next.startsWith('-') && !word.includes('=')
    const isSwitch = switches.includes(word) || word.startsWith('--no-')
    const takesNext = isFollowed && (valued.includes(word) || /^(true|false)$/.test(next))
    if (isFollowed && !takesNext && !isSwitch) return undefined
    if (!known.dropped?.test(word)) result.flags.push(word, ...(takesNext ? [next] : []))
    if (takesNext) index++
  }
  return result
}

/** Whether a command with these paths or globs runs every one of the files. With none, it looks everywhere. */
export function covers(positionals: string[], files: string[]): boolean {
  const globs = positionals
    .map((each) => path.posix.normalize(each).replace(/\/$/, ''))
    .flatMap((each) => (each === '.' ? '**' : [each, `${each}/**`]))
  const matches = picomatch(globs, { dot: true })
  return positionals.length === 0 || files.every((file) => matches(file))
}

/** Keeps a file whose name starts with a dash from being read as a flag. */
export function asPath(file: string): string {
  return file.startsWith('-') ? `./${file}` : file
}
