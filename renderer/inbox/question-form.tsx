import { Circle, CircleDot, Square, SquareCheck } from 'lucide-react'
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { z } from 'zod'
import type { Dialog, DialogAnswer } from '#contract/dialog'
import { Button } from '../ui/button'
import { isEnter } from '../ui/keyboard'
import { useFormState } from '../ui/forms/use-form-state'
import { WithCode } from '../ui/with-code'
import { setNote, useNotes } from './note-store'

type Questions = Extract<Dialog, { kind: 'question' }>

const picksSchema = z.array(z.array(z.string()))

interface Props {
  dialog: Questions
  blocked: string | undefined
  onAnswer: (answer: DialogAnswer) => void
}

export function QuestionForm({ dialog: { id, questions }, blocked, onAnswer }: Props) {
  const { t } = useTranslation()
  const [picks, setPicks] = useFormState(
    ['picks', id],
    picksSchema,
    questions.map(() => []),
  )
  const texts = useNotes()
  const fields = questions.map((question, index) => {
    const box = `${id}/${index}`
    const typed = texts[box] ?? ''
    // Where only one answer counts, the user's own words stand in for the options.
    const picked = question.multiSelect || typed.trim() === '' ? (picks[index] ?? []) : []
    return { question, box, typed, picked }
  })
  const answers = fields.map(({ picked, typed }) =>
    [...picked, typed.trim()].filter(Boolean).join(', '),
  )
  const whyNot = blocked ?? (answers.includes('') ? t('inbox.unanswered') : undefined)
  const send = () => onAnswer({ kind: 'answers', answers })

  return (
    <>
      {fields.map(({ question, box, typed, picked }, index) => (
        <div key={box} className="agent-question">
          <p>
            <WithCode text={question.question} />
          </p>
          <Options
            question={question}
            picked={picked}
            onChange={(labels) => {
              setPicks(picks.with(index, labels))
              if (!question.multiSelect) setNote(box, '')
            }}
          />
          <input
            className="field"
            aria-label={t('inbox.other')}
            placeholder={t('inbox.other')}
            value={typed}
            onChange={(event) => setNote(box, event.target.value)}
            onKeyDown={(event) => isEnter(event.nativeEvent) && whyNot === undefined && send()}
          />
        </div>
      ))}
      <div className="button-row">
        <Button variant="primary" label={t('inbox.answer')} blocked={whyNot} onPress={send} />
      </div>
    </>
  )
}

interface OptionsProps {
  question: Questions['questions'][number]
  picked: string[]
  onChange: (labels: string[]) => void
}

function Options({ question: { question, options, multiSelect }, picked, onChange }: OptionsProps) {
  const [On, Off] = multiSelect ? [SquareCheck, Square] : [CircleDot, Circle]
  return (
    <ToggleButtonGroup
      aria-label={question}
      orientation="vertical"
      selectionMode={multiSelect ? 'multiple' : 'single'}
      selectedKeys={picked}
      onSelectionChange={(keys) => onChange([...keys].map(String))}
    >
      {options.map(({ label, description }) => (
        <ToggleButton key={label} id={label} className="row-button agent-option">
          {picked.includes(label) ? <On /> : <Off />}
          <span>
            {label} <span className="secondary">{description}</span>
          </span>
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  )
}
