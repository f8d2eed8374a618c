import { useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import type { ProjectView } from '#contract/project'
import { projectName } from '../projects/app-store'
import { Field } from '../ui/forms/field'
import { ProblemAlert } from '../ui/problem-list'
import { WithCode } from '../ui/with-code'
import { itemsOf } from './catalogue'
import { Collection } from './collection'
import { setSettingsFilter, useSettingsFilter } from './filter-store'
import { groupsOf, titleOf, type Group } from './groups'
import { RolesSection } from './roles-section'
import { SettingRow } from './setting-row'
import './settings.css'
import { useSettings, type SettingsModel } from './use-settings'
import { inWindowLanguage } from './words'

export function SettingsPane({ view }: { view: ProjectView }) {
  const { t } = useTranslation()
  const filter = useSettingsFilter()
  useEffect(() => () => setSettingsFilter(''), [])
  const { model, problems } = useSettings(view)
  const wanted = filter.trim().toLowerCase()
  const matches = (...texts: string[]) => texts.some((text) => text.toLowerCase().includes(wanted))

  const items = itemsOf(model?.keys ?? []).filter((item) => {
    const { label, about } = inWindowLanguage(item.help)
    return matches(item.key, label, about, titleOf(item))
  })
  const { first, rest } = groupsOf(items)
  const roleNames = Object.values(t('roles.names', { returnObjects: true }))
  const showsRoles = matches(t('roles.title'), ...roleNames)
  // The roles have a place of their own for the files that were skipped.
  const warnings = view.warnings.filter(
    (warning) => !view.roles.skipped.some(({ file }) => file === warning.file),
  )

  return (
    <main className="pane" aria-label={t('settings.title')}>
      <header className="pane-header change-header">
        <h1>{t('settings.title')}</h1>
        <span className="secondary truncate">{projectName(view.path)}</span>
        <div className="toolbar">
          <Field
            label={t('settings.filter')}
            placeholder={t('settings.filter')}
            isLabelHidden
            autoFocus
            value={filter}
            onChange={setSettingsFilter}
          />
        </div>
      </header>
      <div className="page">
        <ProblemAlert problems={problems} />
        <ProblemAlert problems={warnings} severity="warning" />
        {model && problems.length === 0 && (
          <>
            {wanted === '' && (
              <p className="settings-file">
                <WithCode text={t('settings.file')} />
              </p>
            )}
            {first.map((group) => (
              <Section key={group.title} model={model} {...group} />
            ))}
            {showsRoles && (
              <RolesSection view={view} agents={model.agents} reviewers={model.reviewers} />
            )}
            {rest.map((group) => (
              <Section key={group.title} model={model} {...group} />
            ))}
            {!showsRoles && items.length === 0 && (
              <p className="secondary">{t('settings.noMatches')}</p>
            )}
          </>
        )}
      </div>
    </main>
  )
}

function Section({ model, title, items }: Group & { model: SettingsModel }) {
  return (
    <section className="page-section settings-group" aria-label={title}>
      <h2>{title}</h2>
      {items.map((item) =>
        item.isCollection ? (
          <Collection key={item.key} model={model} item={item} />
        ) : (
          item.fields.map((field) => <SettingRow key={item.key} model={model} field={field} />)
        ),
      )}
    </section>
  )
}
