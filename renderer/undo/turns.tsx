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
export function Turns({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const [chosen, setChosen] = useState<{ id: number; turn: string } | null>(null)
  const list = () => request('snapshot.list', at)
  const stamp = JSON.stringify([task.since, task.reason.code, task.rounds.length, task.isRemoved])
  const { answer: snapshots = [], problems, setAnswer } = useQuery(list, stamp)
  if (snapshots.length + problems.length === 0) return null

  const turns = snapshots.filter(({ cause }) => cause === 'turn')
  const rows = snapshots.map((snapshot) => ({
    ...snapshot,
    turn: t(`turns.cause.${snapshot.cause}`, { number: turns.indexOf(snapshot) + 1 }),
  }))

  async function rewind(snapshot: number) {
    await request('snapshot.rewind', { ...at, snapshot })
    setAnswer(await list())
    setChosen(null)
  }

  return (
    <Section title={t('turns.title')}>
      <ProblemAlert problems={problems} />
      <ol className="turns">
        {rows.toReversed().map(({ id, turn, note, at: time }) => (
          <li key={id}>
            <span>{turn}</span>
            <Age since={time} />
            <IconButton
              icon={RotateCcw}
              label={t('turns.rewindTo', { turn })}
              blocked={task.isRemoved ? t('trash.isRemoved') : undefined}
              onPress={() => setChosen({ id, turn })}
            />
            {note && <p className="two-lines">{formatMessage(note)}</p>}
          </li>
        ))}
      </ol>
      {chosen && (
        <FormDialog
          title={t('turns.question', { task: task.id, turn: chosen.turn })}
          submitLabel={t('turns.rewind')}
          onSubmit={() => rewind(chosen.id)}
          onClose={() => setChosen(null)}
        >
          <p className="secondary">{t('turns.about')}</p>
        </FormDialog>
      )}
    </Section>
  )
}
