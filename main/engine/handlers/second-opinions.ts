import type { secondOpinionRequests } from '#contract/requests/second-opinion'
import { readSealed } from '../../gate/sealed/store'
import { readIdentity } from '../../git/repository'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

export function secondOpinionHandlers(
  project: Project,
): Handlers<keyof typeof secondOpinionRequests, Client> {
  const { secondOpinions: opinions } = project
  const nameOf = async (client: Client) =>
    (await readIdentity(project.checkoutOf(client))) ?? 'the user'
  return {
    'contest.start': (params, client) => opinions.startContest(project.job(params), params, client),
    'contest.pick': (params, client) =>
      opinions.pick(project.job(params), params.candidate, client),
    'sealed.set': (params, client) =>
      opinions.setSealed(project.job(params), params.enabled, client),
    'sealed.read': (address) =>
      [...readSealed(project.job(address))].map(([path, { content }]) => ({
        path,
        text: content.toString(),
      })),
    'sealed.put': async (params, client) =>
      opinions.put(project.job(params), params.files, await nameOf(client), client),
    async 'sealed.drop'(params, client) {
      const decision = { by: await nameOf(client), why: params.why }
      await opinions.drop(project.job(params), params.tests, decision, client)
    },
    'sealed.correct': (params, client) =>
      opinions.correct(project.job(params), params.note, client),
  }
}
