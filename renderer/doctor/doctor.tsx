import { CircleAlert, CircleCheck, CircleDashed, RefreshCw, TriangleAlert } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Diagnosis } from '#contract/fleet'
import { closeDialog } from '../dialogs/dialog-store'
import { formatMessage } from '../locales/format'
import { Button, IconButton } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { Fold } from '../ui/fold'
import { ProblemAlert } from '../ui/problem-list'
import { WithCode } from '../ui/with-code'
import { runDoctor, useDoctor } from './doctor-store'
import './doctor.css'

const marks = {
  ok: { Icon: CircleCheck, tone: 'good' },
  warning: { Icon: TriangleAlert, tone: 'attention' },
  absent: { Icon: CircleDashed, tone: 'secondary' },
  error: { Icon: CircleAlert, tone: 'bad' },
}

function useCheckAgain() {
  const { t } = useTranslation()
  const blocked = useDoctor().isRunning ? t('doctor.checking') : undefined
  return { icon: RefreshCw, label: t('doctor.again'), blocked, onPress: runDoctor }
}

/** For the welcome screen. */
export function DoctorSection({ only }: { only?: Diagnosis['status'] }) {
  const { t } = useTranslation()
  const checkAgain = useCheckAgain()
  return (
    <section className="doctor" aria-label={t('doctor.title')}>
      <header>
        <h2 className="section-title">{t('doctor.title')}</h2>
        <IconButton {...checkAgain} />
      </header>
      <Diagnoses only={only} />
    </section>
  )
}

/** For a first run that skipped the welcome screen: only what would stop an agent. */
export function MissingTools() {
  const { diagnoses } = useDoctor()
  return diagnoses?.some(({ status }) => status === 'error') && <DoctorSection only="error" />
}

export function DoctorDialog() {
  const { t } = useTranslation()
  const checkAgain = useCheckAgain()
  const actions = (
    <>
      <Button {...checkAgain} />
      <Button variant="primary" label={t('common.close')} onPress={closeDialog} />
    </>
  )
  return (
    <Dialog title={t('doctor.title')} size="wide" actions={actions} onClose={closeDialog}>
      <Diagnoses isWhole />
    </Dialog>
  )
}

interface Props {
  only?: Diagnosis['status'] | undefined
  /** What is optional starts unfolded. */
  isWhole?: boolean
}

function Diagnoses({ only, isWhole = false }: Props) {
  const { t } = useTranslation()
  const { diagnoses, problems, isRunning } = useDoctor()
  if (problems.length > 0) return <ProblemAlert problems={problems} />
  if (!diagnoses) return <p className="secondary">{t('doctor.checking')}</p>

  if (only)
    return <List diagnoses={diagnoses.filter(({ status }) => status === only)} isBusy={isRunning} />

  const isNeeded = ({ isRequired, status }: Diagnosis) => isRequired === true || status === 'error'
  const optional = diagnoses.filter((each) => !isNeeded(each))
  const ready = optional.filter(({ status }) => status === 'ok').length
  return (
    <>
      <List diagnoses={diagnoses.filter(isNeeded)} isBusy={isRunning} />
      <Fold label={t('doctor.optional', { ready, total: optional.length })} isOpen={isWhole}>
        <List diagnoses={optional} isBusy={isRunning} isOptional />
      </Fold>
    </>
  )
}

interface ListProps {
  diagnoses: Diagnosis[]
  isBusy: boolean
  isOptional?: boolean
}

function List({ diagnoses, isBusy, isOptional = false }: ListProps) {
  const { t } = useTranslation()
  return (
    <ul className="diagnoses" aria-busy={isBusy}>
      {diagnoses.map(({ name, status, version, message, remedy }) => {
        const { Icon, tone } = marks[isOptional && status === 'warning' ? 'absent' : status]
        return (
          <li key={name} data-status={status}>
            <Icon className={tone} role="img" aria-label={t(`doctor.status.${status}`)} />
            <span>
              {name} <small>{version}</small>
            </span>
            <div className="secondary">
              <p>
                <WithCode text={formatMessage(message)} />
              </p>
              {remedy !== null && (
                <p className="remedy">
                  <WithCode text={formatMessage(remedy)} />
                </p>
              )}
            </div>
          </li>
        )
      })}
    </ul>
  )
}
