import { Check, CircleDashed, X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import type { SealedTest } from '#contract/second-opinions'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { openDialog } from '../dialogs/dialog-store'
import type { TaskRef } from '../projects/project'
import { agentName } from '../roles/agent-names'
import { Section } from '../scoring/section'
import { isCompleted } from '../tasks/task-rules'
import { Button } from '../ui/button'
import { Fold } from '../ui/fold'
import { attempt } from '../ui/notice-store'
import { Switch } from '../ui/forms/switch'
import { SideRow } from './candidate-section'
import { CostNote } from './cost'
import { SealedHint } from './sealed-hint'
import './second-opinions.css'

const icons = { passed: Check, failed: X, idle: CircleDashed }

interface Props {
  at: TaskRef
  task: TaskView
}

export function SealedSection({ at, task, change }: Props & { change: ChangeView }) {
  const { t } = useTranslation()
  const { isOn, tests, changes, files, isMerged } = task.sealed
  const tester = change.sideTasks.find(
    ({ side }) => side?.of === task.id && side.candidate === null,
  )
  const canChange = !task.side && !isMerged && !isCompleted(task)
  if (!canChange && tests.length + files.length === 0) return null
  if (task.side?.candidate === null) return null
  const set = (enabled: boolean) =>
    attempt(() => withConsent(at, () => request('sealed.set', { ...at, enabled })))

  return (
    <Section
      title={t('sealed.title')}
      aside={
        canChange && <Switch label={t('sealed.title')} isLabelHidden isOn={isOn} onChange={set} />
      }
    >
      {canChange && !tester && files.length === 0 && (
        <p className="secondary">{t('sealed.about')}</p>
      )}
      {canChange && task.since === null && (
        <CostNote project={at.project} agents={task.agentCount} />
      )}
      {tester && !isMerged && (
        <SideRow
          at={at}
          task={tester}
          label={t('sealed.tester')}
          detail={agentName(tester.agent)}
        />
      )}
      <SealedHint change={change} tasks={[task]} />
      <SealedTests at={at} task={task} tests={tests} />
      {changes.map(({ what, subject, by }, index) => (
        <p key={index} className="secondary">
          {t(`sealed.${what}`, { subject, by })}
        </p>
      ))}
      {canChange && <SealedFilesButton at={at} task={task} />}
    </Section>
  )
}

export function SealedFilesButton({ at, task }: Props) {
  const { t } = useTranslation()
  return (
    <Button
      label={t(task.sealed.files.length > 0 ? 'sealed.edit' : 'sealed.addOwn')}
      onPress={() =>
        openDialog({ kind: 'sealedFiles', at: { ...at, task: task.side?.of ?? at.task } })
      }
    />
  )
}

/** Failures come first, each with what its runner said. Only the user sees that. */
export function SealedTests({ at, task, tests }: Props & { tests: SealedTest[] }) {
  const { t } = useTranslation()
  const hasFailed = ({ outcome }: SealedTest) => outcome === 'failed'
  const drop = (name: string) =>
    attempt(() => withConsent(at, () => request('sealed.drop', { ...at, tests: [name], why: '' })))
  if (tests.length === 0) return null

  return (
    <ul className="sealed-tests" aria-label={t('sealed.title')}>
      {tests
        .toSorted((a, b) => Number(hasFailed(b)) - Number(hasFailed(a)))
        .map((test, index) => {
          const Icon = icons[test.outcome]
          const isDropped = task.sealed.changes.some(({ subject }) => subject === test.name)
          return (
            <li key={index} aria-label={test.name}>
              <span data-outcome={test.outcome}>
                <Icon role="img" aria-label={t(`sealed.outcome.${test.outcome}`)} />
              </span>
              <div>
                <p>{test.name}</p>
                {test.scenario && <p className="secondary">{test.scenario}</p>}
                {test.message && (
                  <Fold label={t('doubts.output')} isOpen={task.reason.code === 'disputed'}>
                    <pre tabIndex={0}>{test.message}</pre>
                  </Fold>
                )}
                {hasFailed(test) && !isDropped && !isCompleted(task) && (
                  <Button
                    label={t('sealed.drop')}
                    hint={t('sealed.dropHint')}
                    onPress={() => drop(test.name)}
                  />
                )}
              </div>
            </li>
          )
        })}
    </ul>
  )
}
