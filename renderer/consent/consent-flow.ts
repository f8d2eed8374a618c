import { t } from 'i18next'
import { create } from 'zustand'
import type { Params, Result } from '#contract/requests'
import { request } from '../bridge/client'
import { problemsOf } from '../bridge/request-error'
import { displayName, type ChangeRef } from '../projects/project'

/** A change, or an agent that is yet to be spawned. */
type Subject = ChangeRef | Params<'agent.consent'>

interface Question {
  change: string
  items: Result<'consent.list'>
  answer: (allowed: boolean) => void
}

export const useConsent = create<{ question: Question | null }>(() => ({ question: null }))

function ask(change: string, items: Question['items']): Promise<boolean> {
  useConsent.getState().question?.answer(false)
  return new Promise((resolve) => {
    const answer = (allowed: boolean) => {
      useConsent.setState({ question: null })
      resolve(allowed)
    }
    useConsent.setState({ question: { change, items, answer } })
  })
}

/** Shows the commands that would run, and grants consent to exactly those. */
export async function obtainConsent(subject: Subject) {
  const { project } = subject
  const isChange = 'change' in subject
  const items = await (isChange
    ? request('consent.list', { project, change: subject.change })
    : request('agent.consent', subject))
  if (items.every((item) => item.approved)) return 'not_needed'
  const name = isChange ? displayName(subject.change) : t('consent.anAgent')
  if (!(await ask(name, items))) return 'declined'

  const shown = items.map(({ kind, source, value }) => ({ kind, source, value }))
  await request('consent.grant', { project, items: shown })
  return 'granted'
}

/** Makes a request, and repeats it after consent if it needs that. False if the user declined. */
export async function withConsent(at: Subject, send: () => Promise<unknown>): Promise<boolean> {
  try {
    await send()
    return true
  } catch (error) {
    if (!problemsOf(error).some(({ code }) => code === 'consent_required')) throw error
    const consent = await obtainConsent(at)
    if (consent === 'not_needed') throw error
    // The files may have changed while the dialog was open, in which case it comes back.
    return consent === 'granted' && withConsent(at, send)
  }
}
