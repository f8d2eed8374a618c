import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import type { ArchivePreview, ScenarioLoss } from '#contract/workflow'
import { request } from '../bridge/client'
import { closeDialog } from '../dialogs/dialog-store'
import { useHasEdits } from '../documents/edit-store'
import { TextDiff } from '../documents/text-diff'
import { showPage } from '../projects/navigation'
import type { ChangeRef } from '../projects/project'
import { useProjects } from '../projects/project-store'
import { ChoiceList } from '../ui/forms/choice-list'
import { FormDialog } from '../ui/forms/form-dialog'
import { ProblemAlert } from '../ui/problem-list'
import { keyOf } from '../ui/forms/unsaved-input-store'
import { useQuery } from '../ui/use-query'
import { WithCode } from '../ui/with-code'

const lossKey = ({ capability, requirement, scenario }: ScenarioLoss) =>
  keyOf(capability, requirement, scenario)

export function ArchiveDialog({ at, change }: { at: ChangeRef; change: ChangeView }) {
  const { t } = useTranslation()
  const { documents } = change.workflow
  const libraryStamp = useProjects((state) => state.loaded[at.project]?.view.library.stamp)
  const stamp = [libraryStamp, ...documents.map((document) => document.stamp)].join()
  const { answer: preview, problems } = useQuery(() => request('archive.preview', at), stamp)
  const hasEdits = useHasEdits(at.project, documents)
  const isRefused = problems.length > 0
  const [dropped, setDropped] = useState<string[]>([])
  const losses = preview?.losses ?? []

  function whyNotArchive() {
    if (isRefused) return t('archive.blocked')
    if (hasEdits) return t('archive.unsaved')
    if (losses.some((loss) => !dropped.includes(lossKey(loss)))) return t('archive.lossesUnnamed')
    return preview ? undefined : t('blocked.inProgress')
  }

  async function archive() {
    await request('archive.apply', { ...at, drop: losses })
    closeDialog()
    showPage(at.project, 'archive')
  }

  return (
    <FormDialog
      title={t('archive.title', { change: at.change })}
      size="wide"
      submitLabel={t('archive.submit')}
      blocked={whyNotArchive()}
      onSubmit={archive}
      onClose={closeDialog}
    >
      {isRefused && <p className="secondary">{t('archive.refused')}</p>}
      <ProblemAlert problems={problems} />
      {!isRefused && (
        <ChoiceList
          label={t('archive.losses')}
          choices={losses.map((loss) => ({
            id: lossKey(loss),
            label: loss.scenario,
            detail: `${loss.capability} · ${loss.requirement}`,
          }))}
          chosen={dropped}
          onChange={setDropped}
        />
      )}
      {preview && !isRefused && <Preview preview={preview} />}
    </FormDialog>
  )
}

function Preview({ preview: { specs, destination, warnings } }: { preview: ArchivePreview }) {
  const { t } = useTranslation()
  return (
    <>
      <p className="secondary">
        <WithCode text={t('archive.destination', { path: destination })} />{' '}
        {specs.length === 0 && t('archive.noDeltas')}
      </p>
      <ProblemAlert problems={warnings} severity="warning" />
      {specs.map(({ capability, path, before, after, operations }) => (
        <section key={path} className="spec-change" aria-label={capability}>
          <header>
            <code>{path}</code>
            {before === null && <span className="row-end">{t('archive.newSpec')}</span>}
          </header>
          <ul>
            {operations.map(({ kind, name }, index) => (
              <li key={index}>
                <span className="tag">{t(`operation.${kind}`)}</span> {name}
              </li>
            ))}
          </ul>
          <TextDiff before={before ?? ''} after={after} />
        </section>
      ))}
    </>
  )
}
