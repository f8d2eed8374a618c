import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import type { Params, Result } from '#contract/requests'
import { exportBlob } from '../../git/blobs'
import { SUBMODULE_MODE } from '../../git/changed-files'
import { badInput, explained } from '../../system/problem'
import { ProcessTree } from '../../system/process-tree'
import { launchable } from '../../system/programs/launchable'
import type { DeliveryContext } from '../context'
import { worktreeOf } from '../worktree-work'
import { chooseEditor } from './choose-editor'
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
  const { repository, services, change } = context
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
