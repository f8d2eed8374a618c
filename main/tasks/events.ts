import type { Dialog } from '#contract/dialog'
import type { Approval, CheckRun, Override, Round } from '#contract/evidence'
import type { Flag } from '#contract/flag'
import type { Planning } from '#contract/planning'
import type { Reason } from '#contract/reason'
import type { Review } from '#contract/review'
import type { Comparison, Entrant, SealedChange, SealedTest } from '#contract/second-opinions'
import type { DiffSize } from '#contract/task'
import type { Phase } from '#contract/timeline'
import type { Usage } from '#contract/usage'
import type {
  BaseUpdate,
  Briefed,
  Candidate,
  SealedSet,
  Work,
  Holder,
  KeptSnapshot,
  Merge,
  MergedDefinition,
  Note,
  Removal,
  TaskState,
} from './state'

/** How a task moves from its start to its merge. */
type LifeEvent =
  | { type: 'started'; processTag: string; lockId: string }
  /** The agent's turn ended with work that is meant as finished. */
  | { type: 'submitted' }
  /** The agent went on before that work was judged. */
  | { type: 'superseded' }
  | { type: 'roundFailed'; round: Round }
  /** With no round, a person has set the gate aside. */
  | { type: 'merging'; merge: Merge; round: Round | null }
  | { type: 'merged'; definition: MergedDefinition | null; crashes: number }
  /** `isLost` means that someone else has taken its lock, and now reports on it. */
  | { type: 'stopped'; reason: Reason; crashes?: number; isLost?: boolean }
  | { type: 'failed'; reason: Reason; isTimeout: boolean; crashes?: number }
  | { type: 'mergedElsewhere'; result: RemoteResult; since: string }
  | { type: 'reopened' }
  | { type: 'confirmed' }
  | { type: 'held'; by: Holder; reason: Reason }
  | { type: 'released'; by: Holder }

/** What another clone says of a task that it merged. */
export interface RemoteResult
  extends MergedDefinition, Pick<TaskState['evidence'], 'flags' | 'diff'> {
  merge: Merge
  round: Round | null
  review: Review | null
  lastMessage: string
  workedBy: string | null
}

/** What a person said, or was asked. */
type PersonEvent =
  | { type: 'noteAdded'; note: Note }
  | { type: 'noteWithdrawn'; id: string }
  /** The first `count` of them. */
  | { type: 'notesDelivered'; count: number }
  | { type: 'asked'; reason: Reason; dialog: Dialog | null }
  | { type: 'answered' }
  /** The person leaves the question unanswered, and wants the work judged as it is. */
  | { type: 'checkRequested' }
  | { type: 'accepted'; override: Override }
  /** After the last open doubt is approved, the work needs the gate and not its agent. */
  | { type: 'approved'; approvals: Approval[]; isLast: boolean }
  | { type: 'handedOver'; agent: string }
  | { type: 'supervisorSet'; enabled: boolean | null }
  | { type: 'allowanceRaised'; of: keyof TaskState['allowanceUsd']; toUsd: number }

type AgentEvent =
  | { type: 'agentStarted'; agent: string }
  /** Another agent takes over, and cannot go on with the conversation. */
  | { type: 'agentReplaced'; agent: string }
  | { type: 'conversationChanged'; conversation: string | null }
  | { type: 'leftPlanMode' }
  | { type: 'modelChosen'; model: string }
  | { type: 'rolesTold'; signature: string | null }
  | { type: 'briefed'; briefed: Briefed }
  | { type: 'turnEnded'; message: string }
  | { type: 'feedbackGiven'; text: string }
  | { type: 'spent'; by: keyof TaskState['usage']; usage: Partial<Usage> }
  /** Ends the last span if it `wasOpen`, and begins one for `phase`. */
  | { type: 'spanChanged'; phase: Phase | null; wasOpen: boolean; start?: number }

type EvidenceEvent =
  | { type: 'measured'; diff: DiffSize; flags: Flag[] }
  | { type: 'reviewed'; review: Review }
  | { type: 'planningRead'; planning: Planning }
  | { type: 'checkRepeated'; of: string; run: CheckRun }

type WorktreeEvent =
  | { type: 'copying'; files: string[] }
  | { type: 'worktreeOpened'; hasSubmodules: boolean }
  | { type: 'branchReplaced'; branch: string }
  /** `isFinished` work needs its agent only if the merge conflicts or falls short. */
  | { type: 'updateRequested'; update: BaseUpdate; isFinished: boolean }
  | { type: 'caughtUp'; conflicts: string[] }
  | { type: 'baseMoved'; base: string }
  | { type: 'snapshotTaken'; snapshot: KeptSnapshot }
  | { type: 'snapshotsDropped'; ids: number[] }
  | { type: 'rewound'; reason: Reason; feedback: string }
  | { type: 'teardownStarted'; processTag: string }
  | { type: 'trashed'; removal: Omit<Removal, 'at'> }
  | { type: 'purged' }

export type SecondOpinionEvent =
  | { type: 'contestRequested'; entrants: Entrant[] }
  | { type: 'contestOpened'; entrants: Entrant[]; base: string }
  | { type: 'compared'; comparison: Comparison }
  | { type: 'picked'; pick: { candidate: number; by: 'user' | 'tests' } }
  | { type: 'workReceived'; work: Work }
  /** `candidate` has received it. */
  | { type: 'workGivenUp'; candidate: Candidate; home: string }
  | { type: 'ticked'; items: string[] }
  | { type: 'sealedTestsSet'; enabled: boolean }
  | { type: 'sealed'; tests: SealedSet; changes?: SealedChange[] }
  | { type: 'sealedTestsRan'; results: SealedTest[] }
  | { type: 'disputeHeard' }

export type TaskEvent =
  LifeEvent | PersonEvent | AgentEvent | EvidenceEvent | WorktreeEvent | SecondOpinionEvent

/**
 * When an event reaches the disk:
 * - `intent`: now, and durably. If it cannot, what it announces must not happen.
 * - `durable`: now, and it survives a power cut.
 * - `now`: it survives the engine's death.
 * - `soon`: with the next one, or in a moment. The next attempt would find it out again.
 * - `never`: it ends with the engine.
 */
export type Flush = 'intent' | 'durable' | 'now' | 'soon' | 'never'

export const FLUSH: Record<TaskEvent['type'], Flush> = {
  started: 'intent',
  merging: 'intent',
  copying: 'intent',
  teardownStarted: 'intent',
  trashed: 'intent',
  contestOpened: 'intent',
  workReceived: 'intent',
  workGivenUp: 'intent',
  sealed: 'intent',

  roundFailed: 'durable',
  stopped: 'durable',
  failed: 'durable',
  mergedElsewhere: 'durable',
  reopened: 'durable',
  confirmed: 'durable',
  noteAdded: 'durable',
  noteWithdrawn: 'durable',
  notesDelivered: 'durable',
  asked: 'durable',
  checkRequested: 'durable',
  accepted: 'durable',
  approved: 'durable',
  handedOver: 'durable',
  supervisorSet: 'durable',
  allowanceRaised: 'durable',
  feedbackGiven: 'durable',
  conversationChanged: 'durable',
  leftPlanMode: 'durable',
  modelChosen: 'durable',
  reviewed: 'durable',
  branchReplaced: 'durable',
  updateRequested: 'durable',
  caughtUp: 'durable',
  baseMoved: 'durable',
  snapshotsDropped: 'durable',
  rewound: 'durable',
  purged: 'durable',
  merged: 'durable',
  contestRequested: 'durable',
  compared: 'durable',
  picked: 'durable',
  sealedTestsSet: 'durable',
  disputeHeard: 'durable',

  submitted: 'now',
  superseded: 'now',
  answered: 'now',
  agentStarted: 'now',
  agentReplaced: 'now',
  rolesTold: 'now',
  briefed: 'now',
  spent: 'now',
  planningRead: 'now',
  checkRepeated: 'now',
  worktreeOpened: 'now',
  snapshotTaken: 'now',
  ticked: 'now',
  sealedTestsRan: 'now',

  turnEnded: 'soon',
  measured: 'soon',
  spanChanged: 'soon',

  held: 'never',
  released: 'never',
}
