import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '#contract/problem'
import { request } from '../bridge/client'
import type { ChangeRef } from '../projects/project'
import { Button } from '../ui/button'
import { Field } from '../ui/forms/field'
import { useSubmission } from '../ui/forms/use-submission'
import { ProblemAlert } from '../ui/problem-list'

export const needsFork = ({ remedy }: Problem) =>
  typeof remedy === 'object' && remedy.key === 'pr.useFork'

interface Props {
  at: ChangeRef
  /** The remote that gets the pull request. */
  remote: string | undefined
  onAdded: (name: string) => void
}

/** The way out for a user who may not push to the project. */
export function AddFork({ at, remote, onAdded }: Props) {
  const { t } = useTranslation()
  const [typed, setTyped] = useState('')
  const { isPending, problems, submit } = useSubmission()
  const address = typed.trim()

  function whyNot() {
    if (isPending) return t('blocked.inProgress')
    return address === '' ? t('forge.fork.needsAddress') : undefined
  }

  function add() {
    submit(async () => onAdded((await request('pr.addFork', { ...at, remote, address })).name))
  }

  return (
    <>
      <ProblemAlert problems={[{ code: 'refused', message: t('forge.fork.about') }]} />
      <Field label={t('forge.fork.address')} value={typed} onChange={setTyped} autoFocus />
      <div className="button-row">
        <Button label={t('forge.fork.add')} blocked={whyNot()} onPress={add} />
      </div>
      <ProblemAlert problems={problems} />
    </>
  )
}
