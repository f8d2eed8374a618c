import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import { exportBlob } from '../../git/blobs'
import { SUBMODULE_MODE } from '../../git/changed-files'
import { findProgram, type Environment } from '../../system/environment'
import { badInput, environmentError, explained } from '../../system/problem'
import { ProcessTree } from '../../system/processes/process-tree'
import { launchable } from '../../system/programs/launchable'
import type { Program } from '../../system/programs/shell'
import type { DeliveryContext } from '../context'
import { worktreeOf } from '../worktree-work'
import { readWork } from './work-range'

/** Opens a file of the diff: in its worktree where there is one, and else as a read-only copy. */
export async function openInEditor(
  context: DeliveryContext,
  scope: string | null,
  { path: name, line = 1, hasTerminal }: Params<'editor.open'>,
): Promise<Result<'editor.open'>> {
  const { repository, services, change } = context
  const { environment, folder: cwd } = repository
  const file = await locate(context, scope, name)
  const { program, needsTerminal } = chooseEditor(environment, { file, line })

  if (needsTerminal && hasTerminal) return { file, command: [program.file, ...program.args] }
  if (needsTerminal) {
    const task = scope ?? change.branchOwner?.id ?? null
    const label = { kind: 'shell', change: task && change.name, task } as const
    const { id, terminal } = services.terminals.open(label)
    terminal.run({ ...program, cwd, environment, tree: new ProcessTree() })
    return { file, terminal: id }
  }
  const options = { cwd, env: environment, detached: true, stdio: 'ignore' } as const
  const editor = launchable(program, environment, cwd)
  // Only a batch file's console is hidden, and never the editor's own window.
  const { windowsVerbatimArguments } = editor.options
  const windows = { windowsVerbatimArguments, windowsHide: windowsVerbatimArguments }
  const child = spawn(editor.file, editor.args, { ...options, ...windows })
  await once(child, 'spawn')
  child.unref()
  return { file }
}

async function locate(context: DeliveryContext, scope: string | null, name: string) {
  const { repository, change } = context
  const entry = (await readWork(context, scope))?.entries.find((each) => each.path === name)
  const version = entry?.new ?? entry?.old
  if (!version || version.mode === SUBMODULE_MODE) {
    throw badInput({ file: name, ...explained('review.notInDiff') })
  }
  const task = scope ?? change.branchOwner?.id
  const worktree = task && worktreeOf(context, task)
  const inWorktree = worktree && path.join(worktree.folder, name)
  if (inWorktree && fs.lstatSync(inWorktree, { throwIfNoEntry: false })?.isFile()) return inWorktree

  const folder = path.join(change.states.folder, '.delivery', 'copies')
  const copy = path.join(folder, name)
  await exportBlob(repository, version.id, { folder, name })
  fs.chmodSync(copy, 0o444)
  return copy
}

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
