import path from 'node:path'
import { msg } from '#contract/message'
import { findProgram, type Environment } from '../../system/environment'
import { environmentError } from '../../system/problem'
import type { Program } from '../../system/programs/shell'

interface Place {
  /** Absolute, so that it is never read as an option. */
  file: string
  line: number
}

const goTo = ({ file, line }: Place) => ['--goto', `${file}:${line}`]
const withColon = ({ file, line }: Place) => [`${file}:${line}`]
const withFlag = ({ file, line }: Place) => ['--line', String(line), file]
const withPlus = ({ file, line }: Place) => [`+${line}`, file]

/** Editors with a window of their own, in the order that they are looked for. */
const WINDOWED = new Map([
  ...['code', 'cursor', 'windsurf', 'codium', 'code-insiders'].map((name) => [name, goTo] as const),
  ...['zed', 'subl'].map((name) => [name, withColon] as const),
  ...['idea', 'webstorm', 'pycharm', 'goland', 'kate'].map((name) => [name, withFlag] as const),
  ...['gvim', 'mvim', 'gedit'].map((name) => [name, withPlus] as const),
])
const TAKES_PLUS = ['vi', 'vim', 'nvim', 'nano', 'emacs', 'emacsclient', 'micro', 'kak', 'hx']

/** The user's `VISUAL`, else an editor with a window that is on the PATH, else their `EDITOR`. */
export function chooseEditor(
  environment: Environment,
  place: Place,
): { program: Program; needsTerminal: boolean } {
  const find = (name: string) => findProgram(name, environment, path.parse(place.file).root)
  const command = environment.VISUAL || [...WINDOWED.keys()].find(find) || environment.EDITOR
  const [name, ...flags] = command && find(command) ? [command] : wordsOf(command ?? '')
  const file = name && find(name)
  if (!file) {
    throw environmentError({
      message: name ? msg('review.editorNotFound', { name }) : msg('review.noEditor'),
      remedy: msg('review.setEditor', { file: place.file }),
    })
  }
  const kind = path.parse(name).name
  const address = WINDOWED.get(kind) ?? (TAKES_PLUS.includes(kind) ? withPlus : undefined)
  const args = [...flags, ...(address?.(place) ?? [place.file])]
  return { program: { file, args }, needsTerminal: !WINDOWED.has(kind) }
}

/** Splits at spaces outside quotes. */
function wordsOf(command: string): string[] {
  const words = command.match(/"[^"]*"|'[^']*'|\S+/g) ?? []
  return words.map((word) => word.replace(/^(["'])(.*)\1$/, '$2'))
}
