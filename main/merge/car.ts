import type { CheckResult } from '../gate/check-results'
import type { Commit } from '../git/commit'
import type { MergeRequest, MergeResult } from './queue'

/** Why a car is no longer on the train. `commit` is the merged code that failed. */
export type Exit =
  | Exclude<MergeResult, { kind: 'paused' | 'failed' }>
  | { kind: 'failed'; commit: Commit }
  | { kind: 'error'; error: unknown }

/** One job's place in the merge train. */
export class Car {
  /** Its other proofs have passed. */
  isReady = false
  /** Its job does nothing but wait for the train, which therefore says what the job's card shows. */
  isWaiting = false
  /** The branch is being moved to its work, so it is too late to leave. */
  isAdvancing = false
  /** It fails or conflicts on top of cars that have not merged yet. */
  isSuspect = false
  /** Of checks that have passed on code which holds its work. */
  results: CheckResult[] | undefined
  exit: Exit | undefined

  constructor(public request: MergeRequest) {}

  get id(): string {
    return this.request.job.id
  }

  /** A person has accepted it with nothing proved. */
  get isUnchecked(): boolean {
    return this.request.override?.of === 'gate'
  }
}
