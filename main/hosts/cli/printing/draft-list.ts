import { WAITING_DRAFT_STATES } from '#contract/app'
import { inEnglish } from '#contract/messages/render'
import type { Result } from '#contract/requests'
import type { Draft } from '#contract/workflow'
import { NO_USAGE } from '../../../agents/usage'
import type { inboxJson } from './agent-list'

export interface ListedDraft {
  change: string
  draft: Draft
}

export function listDrafts({ changes }: Pick<Result<'project.get'>, 'changes'>): ListedDraft[] {
  return changes.flatMap(({ name, workflow: { draft } }) => (draft ? { change: name, draft } : []))
}

export function draftNeedsPerson({ draft }: ListedDraft): boolean {
  return WAITING_DRAFT_STATES.includes(draft.state)
}

export function howToGoOn({ change, draft }: ListedDraft): string {
  if (draft.state === 'waiting_input') return `wavedeck attach ${change}`
  const next =
    draft.state === 'finished' ? `draft approve ${change}` : `${draft.stage} ${change} --draft`
  return `wavedeck ${next}, or wavedeck draft discard ${change}`
}

/** A draft gets the same fields as an agent, because programs read the inbox as one list. */
export function draftJson({ change, draft }: ListedDraft) {
  const entry: Omit<ReturnType<typeof inboxJson>, 'agent'> = {
    id: change,
    name: change,
    change,
    state: draft.state,
    reason: inEnglish(draft.reason.text),
    reasonCode: draft.reason.code,
    branch: null,
    worktree: null,
    since: null,
    holder: null,
    diff: null,
    verdict: null,
    delegatesTo: null,
    reviewer: null,
    skipsPermissions: false,
    sandbox: null,
    dialog: null,
    costUsd: 0,
    usage: { agent: NO_USAGE, supervisor: NO_USAGE },
    side: null,
    followUps: [],
    overlaps: [],
    lastMessage: '',
  }
  return { ...entry, agent: draft.designer ?? null, draft: draft.stage }
}
