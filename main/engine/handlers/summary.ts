import { msg } from '#contract/message'
import type { summaryRequests } from '#contract/requests/summary'
import { closingSummary } from '../../delivery/closing-summary'
import { hideSecretsIn } from '../../gate/secrets/leaks'
import { ProblemError, refusal } from '../../system/problem'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import { deliveryContext } from '../delivery-context'
import type { Project } from '../project'
import { changeView } from '../project-view'
import { readLastLook, writeLastLook } from '../summary/last-look'
import { summarize } from '../summary/summarize'

export function summaryHandlers(project: Project): Handlers<keyof typeof summaryRequests, Client> {
  const { store, files, landings, services } = project

  async function refreshReviews(client: Client): Promise<void> {
    files.reload()
    // A branch that Git cannot read must not hide the others.
    await Promise.allSettled(
      project.shownGroups.map((group) =>
        landings.readIfFinished(deliveryContext(project, group, client)),
      ),
    )
  }

  return {
    async 'summary.get'({ since = readLastLook(store) }, client) {
      await refreshReviews(client)
      const at = new Date(services.clock.now()).toISOString()
      const changes = project.shownGroups.map((group) => changeView(project, group))
      return summarize(changes, since, { at, usage: project.fleet.view().usage })
    },
    'summary.mark': ({ look }) => writeLastLook(store, look),
    'review.refresh': (_params, client) => refreshReviews(client),
    async 'task.summary'(address, client) {
      const said = closingSummary(project.job(address).state.agent.lastMessage)
      if (said === '') return { text: '' }
      const [text = ''] = await hideSecretsIn(project.checkoutOf(client), files.config, [said])
      return { text }
    },
    'notify.test'(_params, client) {
      files.reload()
      if (files.problems.length > 0) throw new ProblemError(files.problems)
      if (!files.config.notify.command)
        throw refusal(msg('notify.unset'), msg('notify.unset.remedy'))
      return project.notifier.test(files.config.notify.command, client)
    },
  }
}
