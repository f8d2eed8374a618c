import { isDeepStrictEqual } from 'node:util'
import type { Round } from '#contract/evidence'
import { addUsage } from '../agents/usage'
import type { TaskEvent } from './events'
import { reduceSecondOpinion } from './reduce-second-opinions'
import { isOpen, type Merge, type Note, type TaskPhase, type TaskState } from './state'
import { extended, withSpan } from './timeline/spans'

/** Older feedback has been acted on or repeated. */
const FEEDBACK_KEPT = 5
const TO_AGENT = { step: 'agent' } as const
const TO_GATE = { step: 'gate', override: null } as const
/** What ends with an attempt. */
const CLOSED = { processTag: null, holds: [] }

/** The only way that a task's state changes. An event that cannot happen in this phase changes nothing. */
export function reduce(state: TaskState, event: TaskEvent, now: number): TaskState {
  const at = new Date(now).toISOString()
  const { phase, agent, worktree, evidence } = state
  const isDone = phase.kind === 'done'
  const change = (patch: Partial<TaskState>): TaskState => ({ ...state, ...patch })
  const ofAgent = (patch: Partial<typeof agent>) => change({ agent: { ...agent, ...patch } })
  const ofWorktree = (patch: Partial<typeof worktree>) =>
    change({ worktree: { ...worktree, ...patch } })
  const ofEvidence = (patch: Partial<typeof evidence>) =>
    change({ evidence: { ...evidence, ...patch } })

  switch (event.type) {
    case 'started': {
      if (isDone) return state
      const { processTag } = event
      return change({
        phase: { kind: 'active', since: at },
        processTag,
        question: null,
        freshAt: at,
      })
    }
    case 'submitted':
      // A note that waits must reach an agent before the work is judged.
      if (phase.kind !== 'active' || state.notes.length > 0 || state.next.step === 'gate')
        return state
      return change({ next: TO_GATE, question: null })
    case 'superseded':
      return phase.kind === 'active' ? change({ next: TO_AGENT }) : state
    case 'roundFailed':
      if (!isOpen(state)) return state
      return {
        ...ofEvidence({ rounds: [...evidence.rounds, event.round] }),
        phase: { kind: 'active', since: at },
        next: TO_AGENT,
      }
    case 'merging': {
      const { merge, round } = event
      return isOpen(state) ? change({ phase: { kind: 'merging', since: at, merge, round } }) : state
    }
    case 'merged': {
      if (phase.kind !== 'merging') return state
      const rounds = withEntry(evidence.rounds, phase.round)
      const { definition } = event
      return finish(ofEvidence({ rounds }), {
        kind: 'done',
        since: at,
        merge: phase.merge,
        definition,
      })
    }
    case 'mergedElsewhere': {
      const { merge, round, review, flags, diff, name, ticked, lastMessage, workedBy } =
        event.result
      const rounds = withEntry(evidence.rounds, round)
      const reviews = withEntry(evidence.reviews, review)
      const adopted = change({
        evidence: { ...evidence, rounds, reviews, flags, diff },
        // A conversation that was had here is with the agent that worked here.
        agent: { ...agent, lastMessage, workedBy: agent.conversation ? agent.workedBy : workedBy },
        freshAt: at,
      })
      return finish(adopted, {
        kind: 'done',
        since: event.since,
        merge,
        definition: { name, ticked },
      })
    }
    case 'stopped':
      if (isDone) return state
      return change({ ...CLOSED, phase: { kind: 'stopped', since: at, reason: event.reason } })
    case 'failed': {
      if (isDone) return state
      const { reason, isTimeout } = event
      return change({
        ...CLOSED,
        phase: { kind: 'failed', since: at, reason, isTimeout },
        question: null,
      })
    }
    case 'reopened':
      return reopen(state, at)
    case 'confirmed':
      return change({ freshAt: at })
    case 'held': {
      const { by, reason } = event
      return change({ holds: [...state.holds.filter((hold) => hold.by !== by), { by, reason }] })
    }
    case 'released':
      if (!state.holds.some(({ by }) => by === event.by)) return state
      return change({ holds: state.holds.filter(({ by }) => by !== event.by) })

    case 'noteAdded':
      return { ...forAgent(state, at), notes: [...state.notes, event.note] }
    case 'noteWithdrawn':
      return change({ notes: state.notes.filter(({ id }) => id !== event.id) })
    case 'notesDelivered': {
      const [given, notes] = [state.notes.slice(0, event.count), state.notes.slice(event.count)]
      if (given.length === 0) return state
      return { ...withFeedback(state, describeNotes(given)), notes, question: null }
    }
    case 'asked': {
      const question = { since: at, reason: event.reason, dialog: event.dialog }
      return phase.kind === 'active' ? change({ question }) : state
    }
    case 'answered':
      return state.question ? change({ question: null }) : state
    case 'checkRequested':
      return isDone || state.notes.length > 0 ? state : change({ next: TO_GATE, question: null })
    case 'accepted':
      return isDone
        ? state
        : change({ next: { step: 'gate', override: event.override }, question: null })
    case 'approved': {
      const isFinished = event.isLast && !isDone && state.notes.length === 0
      return change({
        approvals: [...state.approvals, ...event.approvals],
        next: isFinished ? TO_GATE : state.next,
      })
    }
    case 'handedOver':
      return { ...forAgent(state, at), agent: { ...agent, handedTo: event.agent } }
    case 'supervisorSet':
      return change({ supervisor: event.enabled })
    case 'allowanceRaised':
      return change({ allowanceUsd: { ...state.allowanceUsd, [event.of]: event.toUsd } })

    case 'agentStarted': {
      const rolesTold = agent.conversation === null ? null : agent.rolesTold
      return ofAgent({ starts: agent.starts + 1, workedBy: event.agent, rolesTold })
    }
    case 'agentReplaced':
      return ofAgent({ conversation: null, workedBy: event.agent })
    case 'conversationChanged':
      return ofAgent({ conversation: event.conversation })
    case 'modelChosen':
      return ofAgent({ model: event.model })
    case 'leftPlanMode':
      return ofAgent({ hasLeftPlanMode: true })
    case 'rolesTold':
      return ofAgent({ rolesTold: event.signature })
    case 'briefed':
      return ofAgent({ briefed: event.briefed })
    case 'turnEnded':
      return ofAgent({ lastMessage: event.message, isDisputeHeard: false })
    case 'feedbackGiven':
      return withFeedback(state, event.text)
    case 'spent':
      return change({
        usage: { ...state.usage, [event.by]: addUsage(state.usage[event.by], event.usage) },
      })
    case 'spanChanged': {
      const { phase, start = now } = event
      const ended = event.wasOpen ? extended(state.spans, now) : state.spans
      const goesOn = phase === null || (event.wasOpen && phase === ended.at(-1)?.phase)
      return change({ spans: goesOn ? ended : withSpan(ended, { phase, start, end: now }) })
    }

    case 'measured':
      // Only a commit is measured, and a commit has no conflict left.
      return {
        ...ofEvidence({ diff: event.diff, flags: event.flags }),
        worktree: { ...worktree, conflicts: [] },
      }
    case 'reviewed':
      return ofEvidence({ reviews: [...evidence.reviews, event.review] })
    case 'planningRead':
      return ofEvidence({ planning: event.planning })
    case 'checkRepeated': {
      const extend = (round: Round) =>
        round.checks.some(({ id }) => id === event.of)
          ? { ...round, checks: [...round.checks, event.run] }
          : round
      return ofEvidence({ rounds: evidence.rounds.map(extend) })
    }

    case 'copying':
      return ofWorktree({ copied: [...new Set([...worktree.copied, ...event.files])] })
    case 'worktreeOpened':
      return ofWorktree({
        ...{ exists: true, removal: null, hasSubmodules: event.hasSubmodules },
        wasRestored: worktree.wasRestored || worktree.removal !== null,
      })
    case 'branchReplaced':
      return ofWorktree({ branch: event.branch })
    case 'updateRequested': {
      const open = isDone ? reopen(state, at) : state
      const next = event.isFinished && state.notes.length === 0 ? TO_GATE : open.next
      const { update } = event
      const reviewed = update.isFromReviewers ? update.commit : worktree.reviewed
      return { ...open, next, worktree: { ...worktree, update, reviewed } }
    }
    case 'caughtUp':
      return ofWorktree({ conflicts: event.conflicts })
    case 'baseMoved':
      return ofWorktree({ base: event.base })
    case 'snapshotTaken':
      return change({ snapshots: [...state.snapshots, event.snapshot] })
    case 'snapshotsDropped':
      return change({ snapshots: state.snapshots.filter(({ id }) => !event.ids.includes(id)) })
    case 'rewound':
      return {
        ...withFeedback(state, event.feedback),
        ...CLOSED,
        phase: { kind: 'stopped', since: at, reason: event.reason },
        question: null,
        agent: { ...agent, summaries: [] },
        worktree: { ...worktree, conflicts: [], update: null },
        evidence: { ...evidence, diff: null, flags: [] },
      }
    case 'teardownStarted':
      return change({ processTag: event.processTag })
    case 'trashed':
      return {
        ...ofWorktree({ exists: false, wasRestored: false, removal: { ...event.removal, at } }),
        processTag: null,
      }
    case 'purged':
      return {
        ...ofWorktree({ removal: null, copied: [], conflicts: [], branch: null }),
        agent: { ...agent, conversation: null },
        next: TO_AGENT,
        question: null,
      }

    case 'picked':
      return reduceSecondOpinion(isDone ? reopen(state, at) : state, event)
    default:
      return reduceSecondOpinion(state, event)
  }
}

/** The message that gives an agent the user's notes. */
export function describeNotes(notes: Note[]): string {
  const describe = ({ text, isRework }: Note) =>
    isRework ? `The user sent this task back. ${text}`.trim() : `The user says:\n\n${text}`
  return notes.map(describe).join('\n\n')
}

export function isFromUser(feedback: string): boolean {
  return feedback.startsWith('The user ')
}

function finish(state: TaskState, phase: TaskPhase & { kind: 'done' }): TaskState {
  const { sealed } = state
  const earlier =
    state.lastMerge?.override?.of === 'gate' ? state.lastMerge.override : state.acceptedBefore

  const done: TaskState = {
    ...state,
    ...CLOSED,
    phase,
    next: TO_AGENT,
    agent: { ...state.agent, summaries: summariesAfter(state, phase.merge) },
    lastMerge: phase.merge,
    acceptedBefore: earlier,
    feedback: [],
    question: null,
    worktree: { ...state.worktree, update: null },
    sealed: { ...sealed, tests: sealed.tests && { ...sealed.tests, isMerged: true } },
  }
  // A note that came too late to hold the merge back still has to reach an agent.
  return done.notes.length > 0 ? reopen(done, phase.since) : done
}

/** A follow-up that changed nothing was a chat, and says nothing of the work. */
function summariesAfter({ agent, lastMerge, evidence }: TaskState, merge: Merge): string[] {
  const { summaries, lastMessage } = agent
  const isNew = lastMessage !== '' && !summaries.includes(lastMessage)
  const isChat = lastMerge && (merge.head === lastMerge.head || evidence.diff?.files === 0)
  return isNew && !isChat ? [...summaries, lastMessage] : summaries
}

function reopen(state: TaskState, at: string): TaskState {
  // A merge that may have happened must first be asked of Git.
  const phase = state.phase.kind === 'merging' ? state.phase : ({ kind: 'idle' } as const)
  return { ...state, phase, next: TO_AGENT, reopenedAt: at }
}

function forAgent(state: TaskState, at: string): TaskState {
  return state.phase.kind === 'done' ? reopen(state, at) : { ...state, next: TO_AGENT }
}

function withFeedback(state: TaskState, text: string): TaskState {
  return { ...state, feedback: [...state.feedback, text].slice(-FEEDBACK_KEPT), next: TO_AGENT }
}

function withEntry<T extends { at: string }>(list: T[], entry: T | null): T[] {
  return entry ? [...list.filter((each) => !isDeepStrictEqual(each, entry)), entry] : list
}
