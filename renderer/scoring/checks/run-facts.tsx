import { useTranslation } from 'react-i18next'
import type { CheckRun } from '#contract/evidence'
import { formatCommit, formatDuration } from '../../locales/format'

interface Props {
  run: CheckRun
  note?: string | undefined
}

export function RunFacts({ run, note }: Props) {
  const { t } = useTranslation()
  const { outcome, exitCode, durationMs, commit, tree, tests } = run
  const hasExited = exitCode !== null && outcome !== 'timeout'

  return (
    <span className="dotted">
      <span>
        {hasExited ? t('scoring.exitCode', { code: exitCode }) : t(`scoring.outcome.${outcome}`)}
      </span>
      {tests && <span>{t('scoring.tests.passed', { count: tests.passed })}</span>}
      {(['failed', 'skipped'] as const).map(
        (kind) =>
          tests &&
          tests[kind] > 0 && (
            <span key={kind}>{t(`scoring.tests.${kind}`, { tests: tests[kind] })}</span>
          ),
      )}
      <span>{formatDuration(durationMs)}</span>
      <code title={commit}>{formatCommit(commit)}</code>
      {tree === 'merged' && <span>{t('scoring.onMergedTree')}</span>}
      {note && <span>{note}</span>}
    </span>
  )
}
