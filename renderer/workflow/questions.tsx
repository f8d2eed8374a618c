import { CircleCheck, CircleQuestionMark } from 'lucide-react'
import type { KeyboardEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { z } from 'zod'
import { useShallow } from 'zustand/react/shallow'
import type { Question } from '#contract/workflow'
import { request } from '../bridge/client'
import type { ChangeRef } from '../projects/project'
import { Button } from '../ui/button'
import { Empty } from '../ui/empty'
import { Field } from '../ui/forms/field'
import { isEnter } from '../ui/keyboard'
import { ProblemAlert } from '../ui/problem-list'
import { createUnsavedInputStore, keyOf } from '../ui/forms/unsaved-input-store'
import { useSubmission } from '../ui/forms/use-submission'
import { WithCode } from '../ui/with-code'

/** Answers that are typed and not sent yet. They outlast a switch of view and a reload. */
const answers = createUnsavedInputStore(
  'answers',
  z.object({ question: z.string(), text: z.string() }),
)

const answerKey = (at: ChangeRef, question: string) => keyOf(at.project, at.change) + question

export function Questions({ at, questions }: { at: ChangeRef; questions: Question[] }) {
  const { t } = useTranslation()
  const typedFor = answers.useStore(
    useShallow((all) =>
      Object.entries(all).flatMap(([key, typed]) =>
        typed && key.startsWith(keyOf(at.project, at.change)) ? typed.question : [],
      ),
    ),
  )
  // What is typed stays in sight when its question is reworded or answered elsewhere.
  const vanished = typedFor
    .filter((text) => !questions.some((question) => question.text === text))
    .map((text): Question => ({ text, file: '', answer: null }))
  if (questions.length + vanished.length === 0) {
    return <Empty title={t('questions.emptyTitle')} about={t('questions.empty')} />
  }

  return (
    <ul className="records">
      {[...questions, ...vanished].map(({ text, file, answer }) => (
        <li key={text}>
          {answer === null ? (
            <CircleQuestionMark className="attention" role="img" aria-label={t('questions.open')} />
          ) : (
            <CircleCheck className="good" role="img" aria-label={t('questions.answered')} />
          )}
          <div className="record-title">
            <h3>
              <WithCode text={text} />
            </h3>
            <span className="row-end" title={file}>
              {file.split('/').at(-1)}
            </span>
          </div>
          {answer !== null && (
            <div className="given-answer">
              <p className="secondary">
                <WithCode text={answer} />
              </p>
              {!typedFor.includes(text) && (
                <Button
                  label={t('questions.change')}
                  onPress={() => answers.set(answerKey(at, text), { question: text, text: answer })}
                />
              )}
            </div>
          )}
          {(answer === null || typedFor.includes(text)) && (
            <AnswerField at={at} question={text} isChange={answer !== null} />
          )}
        </li>
      ))}
    </ul>
  )
}

interface FieldProps {
  at: ChangeRef
  question: string
  /** The question has an answer, which this one replaces. */
  isChange: boolean
}

function AnswerField({ at, question, isChange }: FieldProps) {
  const { t } = useTranslation()
  const key = answerKey(at, question)
  // A field that comes back with its view must not take the keys from the tabs.
  const takesFocus = isChange && !document.activeElement?.matches('[role=tab]')
  const answer = answers.useEntry(key)?.text ?? ''
  const { problems, submit } = useSubmission()
  const isEmpty = answer.trim() === ''
  const send = () =>
    submit(async () => {
      await request('question.answer', { ...at, question, answer })
      answers.set(key, undefined)
    })

  function onKeyDown(event: KeyboardEvent) {
    if (!isEnter(event.nativeEvent) || event.shiftKey) return
    event.preventDefault()
    if (!isEmpty) send()
  }

  return (
    <>
      <div className="answer" onKeyDownCapture={onKeyDown}>
        <Field
          label={t('questions.field', { question })}
          isLabelHidden
          placeholder={t('questions.placeholder')}
          rows={1}
          value={answer}
          onChange={(text) => answers.set(key, text || isChange ? { question, text } : undefined)}
          autoFocus={takesFocus}
        />
        {isChange && (
          <Button label={t('common.cancel')} onPress={() => answers.set(key, undefined)} />
        )}
        <Button
          label={t('questions.submit')}
          blocked={isEmpty ? t('questions.needed') : undefined}
          onPress={send}
        />
      </div>
      <ProblemAlert problems={problems} />
    </>
  )
}
