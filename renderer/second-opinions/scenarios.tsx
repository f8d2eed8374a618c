import { Check, CircleDashed } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Trace } from '#contract/workflow'
import './second-opinions.css'

/** A requirement's scenarios, each with the merged sealed tests that prove it. */
export function Scenarios({ scenarios }: Pick<Trace, 'scenarios'>) {
  const { t } = useTranslation()
  if (scenarios.length === 0) return null
  return (
    <ul className="scenarios" aria-label={t('sealed.scenarios')}>
      {scenarios.map(({ name, tests }, index) => (
        <li key={index} aria-label={name}>
          {tests.length > 0 ? <Check className="good" /> : <CircleDashed className="secondary" />}
          <span>{name}</span>
          <span
            className="row-end secondary truncate"
            title={tests
              .map(({ file, name }) => [file, name].filter(Boolean).join(': '))
              .join('\n')}
          >
            {tests.map((test) => test.name).join('; ') || t('sealed.noTest')}
          </span>
        </li>
      ))}
    </ul>
  )
}
