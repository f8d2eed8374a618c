/** A longer message is prose that starts with a path, and Claude Code's refusal of it would scroll out of sight. */
const MAX_LENGTH = 500
const COMMAND = /^\/[\p{L}\p{N}][\p{L}\p{N}:_-]*(?=\s|$)/u
const RULE = /^─{10}/

/** Such as `/compact`. Undefined for a message that is no slash command. */
export function commandName(message: string): string | undefined {
  return message.length <= MAX_LENGTH ? COMMAND.exec(message)?.[0] : undefined
}

export type CommandOutcome =
  { kind: 'menu' } | { kind: 'unknown' } | { kind: 'done'; model: string | undefined }

/** Claude Code's own commands start no turn and send no hook, so only its screen tells how one went. */
export function outcomeOn(screen: string[], command: string): CommandOutcome {
  const bottom = screen.findLastIndex((line) => RULE.test(line))
  const top = screen.slice(0, Math.max(0, bottom)).findLastIndex((line) => RULE.test(line))
  // A menu takes the place of the prompt box, which is a `❯` between two rules.
  if (top < 0 || !/^[❯>]/.test(screen[top + 1] ?? '')) return { kind: 'menu' }

  const above = screen.slice(0, top)
  const output = above.slice(above.findLastIndex((line) => /^[❯>] /.test(line)) + 1).join('\n')
  const refused = [...output.matchAll(/Unknown command: (\/[^\s.]+)/g)].at(-1)?.[1]
  if (refused === commandName(command)) return { kind: 'unknown' }
  const model = /^\/model\s+(\S+)$/.exec(command)?.[1]
  return { kind: 'done', model: output.includes('Set model to') ? model : undefined }
}
