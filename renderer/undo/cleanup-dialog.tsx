import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '#contract/problem'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { formatMessage } from '../locales/format'
import { FormDialog } from '../ui/forms/form-dialog'
import { ProblemAlert } from '../ui/problem-list'
import { Segments } from '../ui/forms/segments'
import { useQuery } from '../ui/use-query'
import { WithCode } from '../ui/with-code'

const SCOPES = ['merged', 'all'] as const

/** Shows what would go and what would stay, before anything does. */
export function CleanupDialog({ project, onClose }: { project: string; onClose: () => void }) {
  const { t } = useTranslation()
  const [scope, setScope] = useState<(typeof SCOPES)[number]>('merged')
  const [tries, setTries] = useState(0)
  const [failures, setFailures] = useState<Problem[]>([])
  const all = scope === 'all'
  const { answer, problems } = useQuery(
    async () => ({
      scope,
      ...(await request('cleanup.run', { project, all, dryRun: true })),
      proposed: await request('pr.listOpen', { project }),
    }),
    `${scope} ${tries}`,
  )
  const preview = answer?.scope === scope ? answer : undefined

  function whyNot() {
    if (!preview) return t('blocked.inProgress')
    return preview.removed.length === 0 ? t('cleanup.nothing') : undefined
  }

  const only = preview?.removed.map(({ change, task }) => ({ change, task })) ?? []

  /** Removes what the preview listed and nothing else, and stays open to tell of whatever could not go. */
  async function cleanUp() {
    setFailures([])
    const { kept, warnings } = await request('cleanup.run', { project, all, only })
    if (kept.length + warnings.length === 0) return onClose()
    const failed = kept.map(({ task, why }): Problem => ({
      code: 'refused',
      message: t('cleanup.failed', { task, why: formatMessage(why) }),
    }))
    setFailures([...failed, ...warnings])
    setTries(tries + 1)
  }

  /** A teardown command needs consent, which each change asks for by itself. */
  const consenting = [...new Set(only.map(({ change }) => change))].reduce<() => Promise<unknown>>(
    (send, change) => () => withConsent({ project, change }, send),
    cleanUp,
  )

  return (
    <FormDialog
      title={t('cleanup.title')}
      size="wide"
      submitLabel={t('cleanup.submit')}
      blocked={whyNot()}
      onSubmit={consenting}
      onClose={onClose}
    >
      <Segments
        label={t('cleanup.scope')}
        choices={SCOPES}
        chosen={scope}
        labelOf={(choice) => t(`cleanup.scopes.${choice}`)}
        onChange={setScope}
      />
      <ProblemAlert problems={[...failures, ...problems]} />
      {preview?.removed.length === 0 && <p className="secondary">{t('cleanup.nothing')}</p>}
      <Rows
        title={t('cleanup.removed')}
        rows={
          preview?.removed.map(({ change, task, branch }) => ({
            task,
            note: preview.proposed.some((each) => each.change === change && each.task === task)
              ? t('cleanup.hasPullRequest')
              : branch,
          })) ?? []
        }
      />
      <Rows
        title={t('cleanup.kept')}
        rows={preview?.kept.map(({ task, why }) => ({ task, note: formatMessage(why) })) ?? []}
      />
    </FormDialog>
  )
}

function Rows({ title, rows }: { title: string; rows: { task: string; note: string }[] }) {
  if (rows.length === 0) return null
  return (
    <section className="labelled" aria-label={title}>
      <h3 className="section-title">{title}</h3>
      <ul className="ruled">
        {rows.map(({ task, note }, index) => (
          <li key={index}>
            {task}
            <span className="row-end truncate">
              <WithCode text={note} />
            </span>
          </li>
        ))}
      </ul>
    </section>
  )
}
