import { useTranslation } from 'react-i18next'
import type { TaskView } from '#contract/task'
import type { Usage } from '#contract/usage'
import { formatCost, formatCount } from '../locales/format'
import { Fact, Section } from '../scoring/section'
import { countTokens, isUsed, sumUsage, totalUsage } from './usage'
import './fleet.css'

/** For one task, or added up over a change. */
export function UsageSection({ tasks }: { tasks: TaskView[] }) {
  const { t } = useTranslation()
  const total = totalUsage(tasks)
  if (!isUsed(total)) return null

  const agent = sumUsage(tasks.map(({ usage }) => usage.agent))
  const supervisor = sumUsage(tasks.map(({ usage }) => usage.supervisor))
  return (
    <Section
      title={t('usage.title')}
      aside={t('usage.estimated', { cost: formatCost(total.costUsd) })}
    >
      <dl className="facts">
        <Row name={t(tasks.length > 1 ? 'usage.agents' : 'usage.agent')} usage={agent} />
        {isUsed(supervisor) && <Row name={t('usage.supervisor')} usage={supervisor} />}
      </dl>
    </Section>
  )
}

function Row({ name, usage }: { name: string; usage: Usage }) {
  const { t } = useTranslation()
  return (
    <Fact name={name}>
      {t('usage.tokens', { tokens: formatCount(countTokens(usage)) })}
      <span className="row-end">{formatCost(usage.costUsd)}</span>
      <small className="usage-detail">
        {t('usage.detail', {
          input: formatCount(usage.inputTokens),
          cached: formatCount(usage.cachedTokens),
          output: formatCount(usage.outputTokens),
        })}
      </small>
    </Fact>
  )
}
