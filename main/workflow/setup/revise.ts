import { msg } from '#contract/message'
import type { Setup } from '#contract/requests/workflow'
import { quote } from '../../specs/findings'
import { mergeLists, mergeValues } from '../../specs/three-way'
import type { Patch } from '../../specs/yaml/patch'
import { refusal } from '../../system/problem'
import { enabledNames, type WrittenKeys } from './config-file'
import { findTool } from './tools'

/** The user's edit of a proposal, carried over to what is proposed now. */
export function rebaseSetup(was: Setup, edited: Setup, now: Setup): Setup {
  function settle<Value extends string | null>(name: string, read: (setup: Setup) => Value): Value {
    const value = mergeValues(read(was), read(edited), read(now))
    if (value !== undefined) return value
    const present = read(now)
    throw refusal(
      present === null
        ? msg('config.removedSince', { name })
        : msg('config.changedSince', { name, now: quote(present) }),
      msg('setup.changedSince.remedy'),
    )
  }
  const names = new Set([now, edited].flatMap(({ checks }) => Object.keys(checks)))
  const checks = [...names].flatMap((name) => {
    const command = settle(`gate.checks.${name}`, (setup) => commandOf(setup, name))
    return command === null ? [] : [[name, command] as const]
  })
  return {
    checks: Object.fromEntries(checks),
    setup: settle('worktree.setup', ({ setup }) => setup),
    language: settle('language', ({ language }) => language),
    tools: mergeLists(was.tools, edited.tools, now.tools),
  }
}

/**
 * What makes the configuration say `wanted` where it now gives `now`. With no checks or no set-up
 * command at all, the project's own would be detected again, so those are written as empty commands.
 */
export function revisionPatch(written: WrittenKeys, now: Setup, wanted: Setup): Patch {
  const none = Object.keys(wanted.checks).length > 0 ? null : ''
  const checks = Object.keys(now.checks).flatMap((name) => {
    const command = commandOf(wanted, name)
    return command === now.checks[name] ? [] : [[name, command ?? none] as const]
  })
  const dropped = new Set(now.tools.filter((id) => !wanted.tools.includes(id)))
  const remaining = enabledNames(written).filter((name) => !dropped.has(findTool(name)?.id ?? ''))
  const ifChanged = <Value>(value: Value, before: Value) => (value === before ? undefined : value)
  return {
    language: ifChanged(wanted.language, now.language),
    agents: { enabled: dropped.size > 0 ? remaining : undefined },
    gate: { checks: Object.fromEntries(checks) },
    worktree: { setup: ifChanged(wanted.setup ?? '', now.setup ?? '') },
  }
}

function commandOf({ checks }: Setup, name: string): string | null {
  return (Object.hasOwn(checks, name) && checks[name]) || null
}
