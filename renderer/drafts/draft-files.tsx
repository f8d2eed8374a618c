import { useState } from 'react'
import { Button } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import type { DraftFile } from '#contract/workflow'
import { shortName } from '../documents/document-row'
import { Markdown } from '../documents/markdown'
import { TextDiff } from '../documents/text-diff'
import { Segments } from '../ui/forms/segments'
import './drafts.css'

const modes = ['read', 'diff'] as const

export function DraftFiles({ files }: { files: DraftFile[] }) {
  const { t } = useTranslation()
  const [chosen, setChosen] = useState<string>()
  const [mode, setMode] = useState<(typeof modes)[number]>('read')
  const shown = files.find(({ name }) => name === chosen) ?? files[0]
  if (!shown) return <p>{t('draft.unchanged')}</p>
  const { name, text, current } = shown

  return (
    <div className="browser draft-files">
      <nav className="browser-list" aria-label={t('draft.files')}>
        {files.map((file) => (
          <Button
            key={file.name}
            className="row-button"
            aria-current={file === shown}
            onPress={() => setChosen(file.name)}
          >
            <span className="truncate">{shortName(file.name)}</span>
            <span className="row-end">
              {t(file.current === null ? 'draft.isNew' : 'draft.replaces')}
            </span>
          </Button>
        ))}
      </nav>
      <article key={name} className="document" aria-label={name}>
        <header className="document-bar">
          <span className="truncate">
            {t(current === null ? 'draft.newFile' : 'draft.replacesFile', { name })}
          </span>
          {current !== null && (
            <Segments
              label={t('documents.mode')}
              choices={modes}
              chosen={mode}
              labelOf={(each) => t(`documents.modes.${each}`)}
              onChange={setMode}
            />
          )}
        </header>
        <div className="document-body" tabIndex={0}>
          {current !== null && mode === 'diff' ? (
            <TextDiff before={current} after={text} />
          ) : (
            <Markdown text={text} />
          )}
        </div>
      </article>
    </div>
  )
}
