import { msg } from '#contract/message'
import { consentItems } from '../../apply/consent'
import { ProblemError, refusal } from '../../system/problem'
import { draftersOf } from '../../workflow/drafts/draft-team'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

type Methods =
  `draft.${'start' | 'resume' | 'wait' | 'read' | 'check' | 'approve' | 'stop' | 'discard'}`

export function draftHandlers(project: Project): Handlers<Methods, Client> {
  const { files, drafts, approvals, runs } = project
  const nameOf = (change: string) => files.change(change).name

  return {
    async 'draft.start'({ change, stage, note }, { environment, needsConsent }) {
      const name = nameOf(change)
      if (files.problems.length > 0) throw new ProblemError(files.problems)
      const items = consentItems(files.config, { tasks: [] }, draftersOf(files.config, stage))
      const aboutAgent = items.filter(({ kind }) =>
        ['agent', 'allow', 'permission_mode', 'unsandboxed'].includes(kind),
      )
      approvals.require(aboutAgent, { needsConsent })
      await drafts.start(name, stage, note, environment)
      project.notifier.followDraft(files.change(name), { environment, needsConsent })
    },
    'draft.resume': ({ change }) => drafts.resume(change),
    async 'draft.wait'({ change }) {
      const name = nameOf(change)
      await drafts.whenEnded(name)
      return drafts.view(name)
    },
    'draft.read': ({ change }) => drafts.files(nameOf(change)),
    'draft.check': ({ change }) => drafts.check(nameOf(change)),
    'draft.approve': ({ change }, { environment }) =>
      project.write(() => {
        const name = nameOf(change)
        // A run would start the new tasks, and their commands, before anyone had pressed Run.
        if (drafts.view(name)?.stage === 'plan' && runs.find(files.change(name)))
          throw refusal(msg('run.changeRunning', { change: name }), msg('run.stopToApprove'))
        return drafts.approve(name, environment)
      }),
    'draft.stop': ({ change }) => drafts.stop(change),
    'draft.discard': ({ change }, { environment }) => drafts.discard(nameOf(change), environment),
  }
}
