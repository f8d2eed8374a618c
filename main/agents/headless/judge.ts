import path from 'node:path'
import { leadsInside } from '../../system/create-file'
import { isInside, realPath } from '../../system/files'
import type { AgentLaunch } from '../adapter'
import { isCovered, type ToolUse } from '../permission-rules'
import { accessOf, commandsOf, runsFreely } from './access'
import { coversCommand } from './allowed-commands'
import type { Decision, ToolRequest } from './protocol'

export interface Rights extends Pick<
  AgentLaunch,
  'cwd' | 'taskFile' | 'profile' | 'permissions' | 'unreadable'
> {
  /** Names in the worktree whose edit would change what the agent may do. */
  guarded: string[]
  /** Every command that it asks for would run in the sandbox. */
  isEnclosed: boolean
}

/** No rule has this tool, so such a use is decided each time. */
export const UNNAMED = ''

/** What the profile and the project's rules say to a tool call. For `ask`, `use` is what a rule would have to cover. */
export function judge(
  request: ToolRequest,
  rights: Rights,
): { kind: Decision['kind']; use: ToolUse } {
  const { cwd, profile, permissions, taskFile, unreadable = [] } = rights
  const { kind } = request
  const files = request.files.map((file) => path.resolve(cwd, file))
  const unnamed: ToolUse = { tool: UNNAMED, input: {}, cwd }
  const settled = (isAllowed: boolean) =>
    ({ kind: isAllowed ? 'allow' : 'deny', use: unnamed }) as const

  const isHidden = (file: string) => unreadable.some((folder) => isInside(folder, realPath(file)))
  if (files.some(isHidden)) return settled(false)
  const isTaskFile = (file: string) =>
    [taskFile, path.relative(cwd, taskFile)].includes(file) &&
    realPath(taskFile) === path.join(realPath(cwd), path.relative(cwd, taskFile))
  if (kind === 'edit' && files.length > 0 && request.files.every(isTaskFile)) return settled(true)

  const access = accessOf(profile)
  const hasTool = { read: true, fetch: true, execute: access.hasShell }
  if (!(kind === 'edit' || kind === 'other' ? access.hasEditor : hasTool[kind]))
    return settled(false)
  if (profile.permissionMode === 'bypassPermissions') return settled(true)
  // A command could read the same, so a read is not worth a question either.
  const isConfined = rights.isEnclosed && runsFreely(profile)
  if (isConfined && (kind === 'execute' || kind === 'read')) return settled(true)
  // Outside the worktree the sandbox decides, whatever the user would answer.
  const isOutside = (file: string) => !isInside(cwd, file) && !leadsInside(cwd, file)
  const editsOutside = kind === 'edit' && files.length > 0 && files.every(isOutside)
  if (isConfined && (editsOutside || request.isForFolder)) return settled(true)

  const rules = [...profile.allow, ...(permissions?.rules ?? [])]
  const isAllowed = ({ tool, input }: ToolUse, file = String(input.file_path)) => {
    if (tool === 'Read' && leadsInside(cwd, file)) return true
    if (tool === 'Edit' && access.edit) return leadsInside(cwd, file)
    const { command } = input
    return typeof command === 'string' && coversCommand(rules.flatMap(commandsOf), command)
  }
  const open = (usesOf(request, files, rights) ?? [unnamed]).filter(
    (use) => !isAllowed(use) && !isCovered(use, rules),
  )
  const [first] = open
  if (!first) return settled(true)
  if (profile.permissionMode === 'dontAsk') return settled(false)
  return { kind: 'ask', use: open.length === 1 ? first : unnamed }
}

/** The call in the terms of the rules, which are Claude Code's. Undefined if it says too little for any rule. */
function usesOf(
  { kind, name, command, folder, url, files: named }: ToolRequest,
  files: string[],
  { cwd, guarded }: Rights,
): ToolUse[] | undefined {
  const use = (tool: string, input: ToolUse['input'] = {}) => ({ tool, input, cwd })
  const each = (tool: string) =>
    files.length > 0 ? files.map((file) => use(tool, { file_path: file })) : undefined
  const isGuarded = (file: string) =>
    [path.relative(cwd, file), path.relative(realPath(cwd), realPath(file))]
      .flatMap((name) => name.toLowerCase().split(path.sep))
      .some((name) => name === '.git' || guarded.includes(name))

  // After a link, `..` leads elsewhere than the path's text says.
  if (named.some((file) => file.split(/[\\/]/).includes('..'))) return undefined
  switch (kind) {
    case 'read':
      return each('Read')
    case 'edit':
      return files.some(isGuarded) ? undefined : each('Edit')
    case 'execute': {
      const place = realPath(path.resolve(cwd, folder ?? '.'))
      return command !== null && isInside(realPath(cwd), place)
        ? [use('Bash', { command })]
        : undefined
    }
    case 'fetch':
      return url === null ? undefined : [use('WebFetch', { url })]
    case 'other':
      return name === null ? undefined : [use(name)]
  }
}
