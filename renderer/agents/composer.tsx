import { useTranslation } from 'react-i18next'
import type { Result } from '#contract/requests'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { closeDialog, useDialog } from '../dialogs/dialog-store'
import { SkipsPermissions } from '../fleet/skips-permissions'
import { namesOf, sharedSelection } from '../issues/chosen-issue'
import { IssueChips } from '../issues/issue-chips'
import { MessageBox } from '../messages/message-box'
import { type UnsentMessage } from '../messages/message-store'
import { showTask } from '../projects/navigation'
import { useProjects } from '../projects/project-store'
import { LeadNote } from '../roles/lead-note'
import { keyOf } from '../ui/forms/unsaved-input-store'
import { Dialog } from '../ui/dialog'
import { warn } from '../ui/notice-store'
import { ProblemAlert } from '../ui/problem-list'
import { useQuery } from '../ui/use-query'
import { ComposerChips } from './composer-chips'
import { chooseOptions, resetOptions, useSpawnOptions, type SpawnOptions } from './composer-store'
import { useSkipsPermissions } from './use-skips-permissions'
import { CostNote } from '../second-opinions/cost'
import { EntrantFields } from '../second-opinions/entrant-fields'
import './agents.css'

function spawn(project: string, { text, images }: UnsentMessage, options: SpawnOptions) {
  const { place, agent, profile, model, plan, urgent, continueFrom } = options
  const opinions = { sealedTests: options.sealedTests, bestOf: options.bestOf }
  const where = continueFrom === undefined ? { [place]: options[place] } : { continueFrom }
  const name = options.name.trim() || undefined
  const params = {
    project,
    prompt: text.trim() === '' ? undefined : text,
    issues: namesOf(options.issues),
    selection: sharedSelection(options.issues),
    images,
    agent,
    profile,
    model,
    plan,
    name,
    urgent,
    ...where,
    ...opinions,
  }

  return withConsent({ project, agent, profile, ...opinions }, async () => {
    const { change, id, warnings } = await request('agent.spawn', params)
    resetOptions(project)
    if (useDialog.getState().shown?.kind === 'newAgent') closeDialog()
    showTask({ project, change, task: id })
    warn(warnings)
  })
}

/** Drops a remembered choice that the configuration or the agent no longer offers. */
function stillOffered(options: SpawnOptions, choices?: Result<'agent.choices'>): SpawnOptions {
  if (!choices) return options
  const agent = choices.agents.find((name) => name === options.agent)
  const runner = agent ?? choices.defaultAgent
  return {
    ...options,
    agent,
    profile: choices.profiles.find((name) => name === options.profile),
    model: agent === options.agent && runner in choices.models ? options.model : undefined,
    plan: options.plan && choices.planners.includes(runner),
  }
}

/** The box that starts an agent outside any plan. */
export function Composer({ project, autoFocus }: { project: string; autoFocus?: boolean }) {
  const { t } = useTranslation()
  const chosen = useSpawnOptions(project)
  const view = useProjects((state) => state.loaded[project]?.view)
  const { answer: choices, problems } = useQuery(
    () => request('agent.choices', { project }),
    `${view?.isInitialized} ${view?.problems.length}`,
  )
  const options = stillOffered({ sealedTests: view?.fleet.sealsTests, ...chosen }, choices)
  const { place, continueFrom, bestOf, sealedTests = false, issues = [] } = options
  const skips = useSkipsPermissions(project, options.profile)
  const lacksPlace = place !== 'base' && options[place] === undefined && continueFrom === undefined

  function whyNotSend() {
    if (lacksPlace) return t(`composer.needs.${place}`)
    const sharesBranch = bestOf && place !== 'base' && continueFrom === undefined
    return sharesBranch ? t('contest.needsNewBranch') : undefined
  }

  return (
    <>
      <MessageBox
        box={keyOf('spawn', project)}
        label={t('composer.title')}
        placeholder={t(issues.length > 0 ? 'issues.placeholder' : 'composer.placeholder')}
        mayBeEmpty={issues.length > 0}
        sendLabel={t('composer.send')}
        autoFocus={autoFocus}
        blocked={whyNotSend()}
        onSend={(message) => spawn(project, message, options)}
      >
        <IssueChips
          project={project}
          chosen={issues}
          onChange={(issues) => chooseOptions(project, { issues })}
        />
        {choices && (
          <ComposerChips
            choices={choices}
            options={options}
            onChange={(patch) => chooseOptions(project, patch)}
          />
        )}
        {skips && <SkipsPermissions />}
      </MessageBox>
      {bestOf && choices && (
        <EntrantFields
          entrants={bestOf}
          usual={options.agent ?? choices.defaultAgent}
          choices={choices}
          onChange={(entrants) => chooseOptions(project, { bestOf: entrants })}
        />
      )}
      <CostNote project={project} agents={(bestOf?.length ?? 1) + Number(sealedTests)} />
      <LeadNote project={project} agent={options.agent ?? choices?.defaultAgent} />
      {/* The project's own problems are on show already, and are most likely the cause. */}
      {view?.problems.length === 0 && <ProblemAlert problems={problems} />}
    </>
  )
}

export function ComposerDialog({ project }: { project: string }) {
  const { t } = useTranslation()
  return (
    <Dialog title={t('composer.title')} size="wide" onClose={closeDialog}>
      <p className="secondary">{t('composer.about')}</p>
      <Composer project={project} autoFocus />
    </Dialog>
  )
}
