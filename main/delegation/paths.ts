import path from 'node:path'
import { leadsInside } from '../system/create-file'
import { isInside } from '../system/files'
import { isEdit, type FieldError, type FileOpsRequest, type Operation } from './protocol'

const PATCH_HEADERS = [
  /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm,
  /^--- (?:a\/)?([^\t\r\n]+).*\r?\n(?=\+\+\+ )/gm,
  /(?<=^--- .*\r?\n)\+\+\+ (?:b\/)?([^\t\r\n]+)/gm,
  /^(?:rename|copy) (?:from|to) (.+)$/gm,
]

/** The paths that an operation names. */
export function pathsOf(operation: Operation): string[] {
  if (operation.op === 'run') return [operation.cwd ?? '.']
  if (operation.op === 'implement') return []
  if (operation.op !== 'apply_patch') return [operation.path]
  const named = PATCH_HEADERS.flatMap((header) =>
    [...operation.patch.matchAll(header)].map(([, file = '']) => file.trim()),
  )
  return [...new Set(named)].filter((file) => file !== '/dev/null')
}

/** What is wrong with where an operation would reach. Links may change, so ask again just before it runs. */
export function pathErrors(worktree: string, request: FileOpsRequest, index: number): FieldError[] {
  const operation = request.ops[index]
  if (!operation) return []
  const field = `ops.${index}`
  const files = pathsOf(operation)
  if (operation.op === 'apply_patch' && files.length === 0)
    return [{ field, error: 'The patch names no file.' }]
  if (operation.op === 'run' && request.constraints.no_network)
    return [
      { field: 'constraints.no_network', error: 'Wavedeck cannot keep a command off the network.' },
    ]

  return files.flatMap((file) => {
    if (!staysInWorktree(worktree, file))
      return { field, error: `${file} is outside the worktree.` }
    if (isEdit(operation) && !isWritable(worktree, request, file))
      return { field, error: `${file} is outside constraints.writable_roots.` }
    return []
  })
}

export function isWritable(
  worktree: string,
  { constraints }: FileOpsRequest,
  file: string,
): boolean {
  return constraints.writable_roots.some((root) =>
    isInside(path.resolve(worktree, root), path.resolve(worktree, file)),
  )
}

function staysInWorktree(worktree: string, file: string): boolean {
  // After a link, `..` leads somewhere other than the text says, and `~` is the executor's to expand.
  const names = file.toLowerCase().split(/[\\/]/)
  if (names.includes('..') || names.includes('.git') || /^["~]|\0/.test(file)) return false
  return leadsInside(worktree, path.resolve(worktree, file))
}

/** A path as Git names it. */
export function nameIn(worktree: string, file: string): string {
  return path.relative(worktree, path.resolve(worktree, file)).replaceAll(path.sep, '/')
}
