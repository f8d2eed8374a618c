import { RotateCcw } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { formatMessage } from '../locales/format'
import type { TaskRef } from '../projects/project'
import { Section } from '../scoring/section'
import { Age } from '../ui/age'
import { IconButton } from '../ui/button'
import { FormDialog } from '../ui/forms/form-dialog'
import { ProblemAlert } from '../ui/problem-list'
import { useQuery } from '../ui/use-query'
import './undo.css'

/** A task's snapshots, newest first. It can be put back to any of them. */
export function Snapshots({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const [chosen, setChosen] = useState<number | null>(null)
  const list = () => request('snapshot.list', at)
  const stamp = JSON.stringify([task.since, task.reason.code, task.rounds.length, task.isRemoved])
  const { answer: snapshots = [], problems, setAnswer } = useQuery(list, stamp)
  if (snapshots.length + problems.length === 0) return null

  async function rewind(snapshot: number) {
    await request('snapshot.rewind', { ...at, snapshot })
    setAnswer(await list())
    setChosen(null)
  }

  return (
    <Section title={t('snapshots.title')}>
      <ProblemAlert problems={problems} />
      <ol className="snapshots">
        {snapshots.toReversed().map(({ id, cause, note, at: time }) => (
          <li key={id}>
            <span>
              {t('snapshots.name', { id })}{' '}
              <span className="secondary">{t(`snapshots.cause.${cause}`)}</span>
            </span>
            <Age since={time} />
            <IconButton
              icon={RotateCcw}
              label={t('snapshots.rewindTo', { id })}
              blocked={task.isRemoved ? t('trash.isRemoved') : undefined}
              onPress={() => setChosen(id)}
            />
            {note && <p className="two-lines">{formatMessage(note)}</p>}
          </li>
        ))}
      </ol>
      {chosen !== null && (
        <FormDialog
          title={t('snapshots.question', { task: task.id, id: chosen })}
          submitLabel={t('snapshots.rewind')}
          onSubmit={() => rewind(chosen)}
          onClose={() => setChosen(null)}
        >
          <p className="secondary">{t('snapshots.about')}</p>
        </FormDialog>
      )}
    </Section>
  )
}
