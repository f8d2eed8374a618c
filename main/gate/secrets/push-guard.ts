import { gitLines, type Checkout } from '../../git/core'
import { emptyTree } from '../../git/trees'
import type { PushGuard } from '../../locks/remote/ledger'
import { stateSchema } from '../../locks/remote/lock-record'
import type { JobGroup } from '../../tasks/job'
import type { ProjectSettings } from '../../tasks/project-settings'
import { assertNoLeaks, secretsIn, withoutSecrets } from './leaks'

/** A shared branch takes along commits that no gate has seen: the user's own unpushed ones, and any made by hand. */
export function pushGuard(
  repository: Checkout,
  { branch }: JobGroup,
  settings: Pick<ProjectSettings, 'config'>,
): PushGuard {
  return {
    async assertClean(head, pushed) {
      const { config } = settings
      const others = [`--remotes=${config.lock.remote}`]
      const base = pushed ?? (await lastPublished(repository, head, others))
      await assertNoLeaks(repository, { branch, base, head, others }, config)
    },
    async hideIn(record) {
      if (record.state.kind !== 'failed' && record.state.kind !== 'merged') return record
      const texts: string[] = []
      const mapTexts = (map: (text: string) => unknown) =>
        JSON.stringify(record.state, (_key, value: unknown) =>
          typeof value === 'string' ? map(value) : value,
        )
      mapTexts((text) => texts.push(text))
      const secrets = await secretsIn(repository, settings.config, texts.join('\n'))
      return {
        ...record,
        state: stateSchema.parse(JSON.parse(mapTexts((text) => withoutSecrets(text, secrets)))),
      }
    },
  }
}

/** What the remote has of `head`'s history. A value that is there is no secret any more. */
async function lastPublished(
  repository: Checkout,
  head: string,
  remotes: string[],
): Promise<string> {
  const lines = await gitLines(repository, [
    'rev-list',
    '--boundary',
    head,
    '--not',
    ...remotes,
    '--',
  ])
  if (lines.length === 0) return head
  return lines.find((line) => line.startsWith('-'))?.slice(1) ?? emptyTree(repository)
}
