import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { CODEX_OVER_OPENCODE } from '#contract/agents'
import type { ProjectView } from '#contract/project'
import type { Roles } from '#contract/roles'
import { request } from '../bridge/client'
import { formatMessage } from '../locales/format'
import { agentOption } from '../roles/agent-names'
import { Button } from '../ui/button'
import { ChoiceList } from '../ui/forms/choice-list'
import { FormProblems, ProblemAlert } from '../ui/problem-list'
import { Segments } from '../ui/forms/segments'
import { Select } from '../ui/forms/select'
import { useSubmission } from '../ui/forms/use-submission'
import { Row } from './row'

/** The first one with a usable file wins. */
const SCOPES = ['session', 'project', 'system'] as const
/** No agent's name has a space. */
const OWN_AGENT = 'own agent'
const SESSION_FILE = 'roles.session.json'

export function RolesSection({
  view,
  agents,
  reviewers,
}: {
  view: ProjectView
  agents: string[]
  reviewers: string[]
}) {
  const { t } = useTranslation()
  const { path: project } = view
  const { source, roles, skipped } = view.roles
  const inForce = SCOPES.find((each) => source.startsWith(`${each}:`))
  const [scope, setScope] = useState(inForce ?? 'session')
  const { problems, submit } = useSubmission()

  const isHidden = inForce !== undefined && SCOPES.indexOf(inForce) < SCOPES.indexOf(scope)
  const hasSession =
    inForce === 'session' || skipped.some(({ file }) => file.endsWith(SESSION_FILE))
  const set = (changes: Partial<Roles>) =>
    submit(() => request('roles.set', { project, scope, roles: changes }))

  const pair = { ...agentOption(CODEX_OVER_OPENCODE), detail: t('roles.pairHint') }
  const options = {
    executor: [...agents.map(agentOption), pair],
    reviewer: reviewers.map(agentOption),
    documenter: agents.map(agentOption),
    tester: [{ id: OWN_AGENT, label: t('sealed.ownAgent') }, ...agents.map(agentOption)],
  }

  return (
    <section className="page-section settings-group" aria-label={t('roles.title')}>
      <h2>{t('roles.title')}</h2>
      <div className="roles-source">
        <div>
          <p>{t(`roles.sources.${inForce ?? 'default'}`)}</p>
          {inForce && <code className="setting-key">{source.slice(inForce.length + 1)}</code>}
        </div>
        {hasSession && (
          <Button
            label={t('roles.clear')}
            onPress={() => submit(() => request('roles.clear', { project }))}
          />
        )}
      </div>
      <ProblemAlert
        severity="warning"
        problems={skipped.map(({ file, reason }) => ({
          code: 'bad_input',
          file,
          message: `${t('roles.skipped')} ${formatMessage(reason)}`,
        }))}
      />
      <Row
        label={t('roles.scope')}
        about={t(`roles.scopeHints.${scope}`)}
        warning={
          isHidden && <p className="setting-warning">{t('roles.hidden', { source: inForce })}</p>
        }
      >
        <Segments
          label={t('roles.scope')}
          choices={SCOPES}
          chosen={scope}
          labelOf={(each) => t(`roles.scopes.${each}`)}
          onChange={setScope}
        />
      </Row>
      {(['executor', 'reviewer', 'documenter', 'tester'] as const).map((role) => (
        <Row key={role} label={t(`roles.names.${role}`)} about={t(`roles.uses.${role}`)}>
          <Select
            label={t(`roles.names.${role}`)}
            isLabelHidden
            options={options[role]}
            chosen={roles[role] ?? OWN_AGENT}
            placeholder={roles[role]}
            onChange={(agent) => set({ [role]: agent === OWN_AGENT ? '' : agent })}
          />
        </Row>
      ))}
      <Row label={t('roles.names.designer')} about={t('roles.uses.designer')}>
        <ChoiceList
          label={t('roles.names.designer')}
          isLabelHidden
          choices={agents.map((agent) => ({
            ...agentOption(agent),
            detail:
              roles.designer.length > 1 && agent === roles.designer[0] ? t('roles.merges') : '',
          }))}
          chosen={roles.designer}
          onChange={(designer) =>
            designer.length > 0
              ? set({ designer })
              : submit(() => Promise.reject(new Error(t('roles.lastDesigner'))))
          }
        />
      </Row>
      <FormProblems problems={problems} />
    </section>
  )
}
