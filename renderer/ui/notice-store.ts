import { create } from 'zustand'
import type { Problem } from '#contract/problem'
import { problemsOf } from '../bridge/request-error'
import { formatMessage } from '../locales/format'

/** What the user can do about a refusal, or to take an action back. */
interface Action {
  label: string
  onPress: () => void
}

interface NoticeState {
  problems: Problem[]
  news?: string
  action?: Action
}

/** What came of the user's last action. It stays until they dismiss it or do something else. */
export const useNotice = create<NoticeState>(() => ({ problems: [] }))

export function notify(problems: Problem[], action?: Action): void {
  useNotice.setState({ problems, action }, true)
}

/** For an action that worked, and whose result is not in sight. */
export function inform(news: string, action?: Action): void {
  useNotice.setState({ problems: [], news, action }, true)
}

/** For an action that worked, but perhaps should not have been asked for. */
export function warn(warnings: Problem[]): void {
  if (warnings.length > 0) inform(warnings.map(({ message }) => formatMessage(message)).join(' '))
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
