import {
  Bot,
  CornerDownRight,
  Cpu,
  FolderGit2,
  GitBranch,
  GitBranchPlus,
  ListChecks,
  LockKeyhole,
  SlidersHorizontal,
  Users,
  X,
  Zap,
} from 'lucide-react'
import { Button, ToggleButton } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { Result } from '#contract/requests'
import { agentName, agentOption } from '../roles/agent-names'
import { Chip } from './chip'
import { PLACES, type SpawnOptions } from './composer-store'
import { withCount } from '../second-opinions/entrant-fields'

/** A profile's name is never empty. */
const NO_PROFILE = ''
const NO_MODEL = ''
const COUNTS = [1, 2, 3, 4, 5]

interface Props {
  choices: Result<'agent.choices'>
  options: SpawnOptions
  onChange: (patch: Partial<SpawnOptions>) => void
}

const named = (name: string) => ({ id: name, label: name })

export function ComposerChips(props: Props) {
  const { t } = useTranslation()
  const { choices, options, onChange } = props
  const { continueFrom, profile, model } = options
  const agent = options.agent ?? choices.defaultAgent
  const models = choices.models[agent]
  const count = options.bestOf?.length ?? 1
  const labelOf = (each: number) =>
    each > 1 ? t('contest.bestOf', { count: each }) : t('contest.one')

  return (
    <>
      {continueFrom === undefined ? (
        <PlaceChips {...props} />
      ) : (
        <Button
          className="chip"
          aria-label={t('composer.startFresh', { agent: continueFrom })}
          onPress={() => onChange({ continueFrom: undefined })}
        >
          <CornerDownRight />
          <span className="truncate">{t('composer.continues', { agent: continueFrom })}</span>
          <X />
        </Button>
      )}
      <Chip
        label={t('composer.agent')}
        icon={Bot}
        value={agentName(agent)}
        options={choices.agents.map(agentOption)}
        chosen={agent}
        onChange={(chosen) =>
          onChange({ agent: chosen, model: chosen === agent ? model : undefined })
        }
      />
      {models && (
        <Chip
          label={t('launch.model')}
          icon={Cpu}
          value={model ?? t('launch.defaultModel')}
          options={[
            { id: NO_MODEL, label: t('launch.defaultModel') },
            ...[...new Set([...models, ...(model ? [model] : [])])].map(named),
          ]}
          other={{ hint: t('launch.otherModel'), toOption: named }}
          chosen={model ?? NO_MODEL}
          onChange={(chosen) => onChange({ model: chosen || undefined })}
        />
      )}
      {choices.profiles.length > 0 && (
        <Chip
          label={t('composer.profile')}
          icon={SlidersHorizontal}
          value={profile ?? t('composer.profile')}
          options={[
            { id: NO_PROFILE, label: t('composer.noProfile') },
            ...choices.profiles.map(named),
          ]}
          chosen={profile ?? NO_PROFILE}
          onChange={(chosen) => onChange({ profile: chosen || undefined })}
        />
      )}
      {choices.planners.includes(agent) && (
        <ToggleButton
          className="chip"
          isSelected={options.plan ?? false}
          onChange={(plan) => onChange({ plan })}
        >
          <ListChecks />
          <span title={t('launch.planHint')}>{t('launch.plan')}</span>
        </ToggleButton>
      )}
      <Chip
        label={t('contest.chip')}
        icon={Users}
        value={labelOf(count)}
        options={COUNTS.map((each) => ({ id: String(each), label: labelOf(each) }))}
        chosen={String(count)}
        onChange={(chosen) =>
          onChange({
            bestOf: chosen === '1' ? undefined : withCount(options.bestOf ?? [], Number(chosen)),
          })
        }
      />
      <ToggleButton
        className="chip"
        isSelected={options.sealedTests ?? false}
        onChange={(sealedTests) => onChange({ sealedTests })}
      >
        <LockKeyhole />
        <span title={t('sealed.about')}>{t('sealed.title')}</span>
      </ToggleButton>
      <ToggleButton
        className="chip"
        isSelected={options.urgent}
        onChange={(urgent) => onChange({ urgent })}
      >
        <Zap />
        {t('composer.urgent')}
      </ToggleButton>
      <input
        data-sends
        className="chip"
        aria-label={t('composer.name')}
        placeholder={t('composer.name')}
        title={t('composer.nameHint')}
        spellCheck={false}
        value={options.name}
        onChange={(event) => onChange({ name: event.target.value })}
      />
    </>
  )
}

function PlaceChips({ choices, options, onChange }: Props) {
  const { t } = useTranslation()
  const { place } = options
  const branches = choices.branches.map(named)
  const base = options.base ?? choices.currentBranch ?? undefined
  const worktrees = choices.worktrees.map(({ folder, branch }) => ({
    id: folder,
    label: branch,
    detail: folder,
  }))
  const target = {
    base: {
      value: t('composer.from', { branch: base ?? t('composer.head') }),
      options: branches,
      chosen: base,
    },
    branch: { value: options.branch, options: branches, chosen: options.branch },
    worktree: {
      value: worktrees.find(({ id }) => id === options.worktree)?.label,
      options: worktrees,
      chosen: options.worktree,
    },
  }[place]

  return (
    <>
      <Chip
        label={t('composer.where')}
        icon={place === 'base' ? GitBranchPlus : FolderGit2}
        value={t(`composer.places.${place}`)}
        options={PLACES.map((id) => ({
          id,
          label: t(`composer.places.${id}`),
          detail: t(`composer.placeHints.${id}`),
          blocked:
            id === 'worktree' && worktrees.length === 0 ? t('composer.noWorktrees') : undefined,
        }))}
        chosen={place}
        onChange={(chosen) => onChange({ place: chosen })}
      />
      <Chip
        {...target}
        label={t(`composer.${place}`)}
        icon={GitBranch}
        value={target.value ?? t('composer.choose')}
        onChange={(chosen) => onChange({ [place]: chosen })}
      />
    </>
  )
}
