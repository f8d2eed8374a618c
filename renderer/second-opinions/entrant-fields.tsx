import { useTranslation } from 'react-i18next'
import type { Result } from '#contract/requests'
import type { Entrant } from '#contract/second-opinions'
import { agentOption } from '../roles/agent-names'
import { Field } from '../ui/forms/field'
import { Select } from '../ui/forms/select'
import './second-opinions.css'

interface Props {
  entrants: Entrant[]
  /** The agent of those that name none. */
  usual: string
  choices: Pick<Result<'agent.choices'>, 'agents' | 'models'>
  onChange: (entrants: Entrant[]) => void
}

export function withCount(entrants: Entrant[], count: number): Entrant[] {
  return Array.from(
    { length: count },
    (_, index) => entrants[index] ?? { agent: null, model: null },
  )
}

/** An agent and a model for each candidate. */
export function EntrantFields({ entrants, usual, choices, onChange }: Props) {
  const { t } = useTranslation()
  return (
    <ol className="entrants" aria-label={t('contest.candidates')}>
      {entrants.map(({ agent, model }, index) => {
        const number = index + 1
        const runner = agent ?? usual
        const set = (entrant: Entrant) => onChange(entrants.with(index, entrant))
        return (
          <li key={number}>
            <span className="secondary">{t('contest.candidate', { number })}</span>
            <Select
              label={t('contest.agentOf', { number })}
              isLabelHidden
              options={choices.agents.map(agentOption)}
              chosen={runner}
              onChange={(chosen) => set({ agent: chosen, model: chosen === runner ? model : null })}
            />
            {runner in choices.models && (
              <Field
                label={t('contest.modelOf', { number })}
                isLabelHidden
                placeholder={t('launch.defaultModel')}
                value={model ?? ''}
                onChange={(typed) => set({ agent: runner, model: typed.trim() || null })}
              />
            )}
          </li>
        )
      })}
    </ol>
  )
}
