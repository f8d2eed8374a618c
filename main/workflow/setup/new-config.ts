import type { Setup } from '#contract/requests/workflow'
import { formatMap, type Patch } from '../../specs/yaml/patch'
import { allowRules } from './allow-rules'

/** A first `config.yaml`. What was not chosen is shown as a comment, ready to be filled in. */
export function newConfigText({ checks, setup, tools, language }: Setup): string {
  const allow = allowRules(Object.values(checks))
  const sections = [
    ["# Wavedeck's settings for this project. Every key is optional.", 'version: "1.3"'],
    section('Of templates and reports: en or zh. Without it, each change has its own.', {
      chosen: { language },
      example: { language: 'en' },
    }),
    section('The tools that get slash commands, which `wavedeck update` refreshes.', {
      chosen: { agents: { enabled: tools } },
    }),
    section('Shell commands that must pass before a task is merged.', {
      chosen: { gate: { checks } },
      example: { gate: { checks: { test: 'make test' } } },
    }),
    section('Runs in each new worktree, before its agent starts.', {
      chosen: { worktree: { setup } },
      example: { worktree: { setup: 'make install' } },
    }),
    section('What an agent may run without asking you.', {
      chosen: { subagent: { common: { allow: allow.length > 0 ? allow : null } } },
      example: { subagent: { common: { allow: ['Bash(make test)'] } } },
    }),
  ]
  return `${sections.map((lines) => lines.join('\n')).join('\n\n')}\n`
}

function section(comment: string, { chosen, example }: { chosen: Patch; example?: Patch }) {
  const lines = formatMap(chosen)
  const shown = lines.length > 0 ? lines : formatMap(example ?? {}).map((line) => `# ${line}`)
  return [`# ${comment}`, ...shown]
}
