import { create } from 'zustand'
import type { Problem } from '#contract/problem'
import { problemsOf } from '../bridge/request-error'

/** What the user can do about a refusal. */
interface WayOut {
  label: string
  onPress: () => void
}

/** Why the user's last action failed. It stays until they dismiss it or do something else. */
export const useNotice = create<{ problems: Problem[]; wayOut?: WayOut }>(() => ({ problems: [] }))

export function notify(problems: Problem[], wayOut?: WayOut): void {
  useNotice.setState({ problems, wayOut })
}

export function notifyError(error: unknown): void {
  notify(problemsOf(error))
}

export function dismissNotice(): void {
  notify([])
}

/** Carries out something that the user asked for, and tells them if it fails. */
export function attempt(action: () => Promise<unknown>): void {
  dismissNotice()
  action().catch(notifyError)
}
