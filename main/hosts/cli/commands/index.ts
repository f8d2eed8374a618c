import type { CommandUnknownOpts } from '@commander-js/extra-typings'
import { CONSOLE_COMMAND } from '../../../agents/headless/protocol'
import { COMPLETE_COMMAND } from '../completion/scripts'

/** A command's file holds its flags, help, examples, completion and action. */
type CommandFiles = Record<string, () => Promise<{ default: CommandUnknownOpts }>>

/** Every command by its name, under its heading in the help. A file is loaded only when needed. */
export const COMMAND_GROUPS: Record<string, CommandFiles> = {
  'Plan a change:': {
    init: () => import('./plan/init'),
    specify: () => import('./plan/specify'),
    clarify: () => import('./plan/clarify'),
    plan: () => import('./plan/plan'),
    draft: () => import('./plan/draft'),
    import: () => import('./plan/import'),
  },
  'Run it:': {
    apply: () => import('./run/apply'),
    timeline: () => import('./run/timeline'),
    checklist: () => import('./run/checklist'),
    list: () => import('./run/list'),
    goto: () => import('./run/goto'),
  },
  'Work with agents:': {
    spawn: () => import('./agents/spawn'),
    continue: () => import('./agents/continue'),
    status: () => import('./agents/status'),
    inbox: () => import('./agents/inbox'),
    answer: () => import('./agents/answer'),
    attach: () => import('./agents/attach'),
    logs: () => import('./agents/logs'),
    dev: () => import('./agents/dev'),
  },
  'Steer them:': {
    pause: () => import('./steer/pause'),
    resume: () => import('./steer/resume'),
    hurry: () => import('./steer/hurry'),
    handover: () => import('./steer/handover'),
    kill: () => import('./steer/kill'),
    stop: () => import('./steer/stop'),
  },
  'Review and deliver:': {
    diff: () => import('./deliver/diff'),
    review: () => import('./deliver/review'),
    sync: () => import('./deliver/sync'),
    land: () => import('./deliver/land'),
    pr: () => import('./deliver/pr'),
    archive: () => import('./deliver/archive'),
    'quick-delta': () => import('./deliver/quick-delta'),
  },
  'Undo and tidy up:': {
    rewind: () => import('./undo/rewind'),
    cleanup: () => import('./undo/cleanup'),
    restore: () => import('./undo/restore'),
    trash: () => import('./undo/trash'),
    recover: () => import('./undo/recover'),
  },
  'Configure:': {
    config: () => import('./configure/config'),
    roles: () => import('./configure/roles'),
    supervisor: () => import('./configure/supervisor'),
    planning: () => import('./configure/planning'),
    permissions: () => import('./configure/permissions'),
    update: () => import('./configure/update'),
    doctor: () => import('./configure/doctor'),
    completion: () => import('./configure/completion'),
  },
  'Other ways in:': {
    serve: () => import('./hosts/serve'),
    mcp: () => import('./hosts/mcp'),
    demo: () => import('./hosts/demo'),
  },
}

/** The commands that Wavedeck and the shell run, which the help does not show. */
export const INTERNAL_COMMANDS: CommandFiles = {
  [COMPLETE_COMMAND]: () => import('./internal/complete'),
  [CONSOLE_COMMAND]: () => import('./internal/agent-console'),
}
