import { GitMerge, TriangleAlert } from 'lucide-react'
import { useState, type KeyboardEvent, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Result } from '#contract/requests'
import { KEPT_COPY, type Document } from '#contract/workflow'
import { request } from '../bridge/client'
import { select } from '../projects/selection-store'
import { Button } from '../ui/button'
import { isSaveKey, saveKeyLabel } from '../ui/keyboard'
import { ProblemList } from '../ui/problem-list'
import { Segments } from '../ui/forms/segments'
import { useQuery } from '../ui/use-query'
import { useSubmission } from '../ui/forms/use-submission'
import { WithCode } from '../ui/with-code'
import { KeptCopyDiff, KeptCopyNote } from './document-notes'
import { dropEdit, keepEdit, useEdit } from './edit-store'
import { Markdown } from './markdown'
import './documents.css'

const modes = ['read', 'edit'] as const
type Saved = Result<'document.write'>

/** Does not take the focus from a tab list, since the user may be arrowing past this view. */
function takeFocus(editor: HTMLElement | null): void {
  if (!document.activeElement?.matches('[role=tab]')) editor?.focus()
}

interface Props {
  project: string
  document: Document
  isEditing: boolean
  isReadOnly?: boolean
  /** Shown above the text. */
  note?: ReactNode
}

/** Key it by the document's path. */
export function DocumentView({ project, document, isEditing, isReadOnly = false, note }: Props) {
  const { t } = useTranslation()
  const { path, name, stamp } = document
  const file = useQuery(() => request('document.read', { project, path }), stamp)
  const edit = useEdit(project, path)
  const { isPending, problems, submit } = useSubmission()
  const [saved, setSaved] = useState<Saved>()
  const base = edit?.base ?? file.answer?.text
  const text = edit?.text ?? base
  const isKeptCopy = KEPT_COPY.test(name) && !isReadOnly

  function save() {
    if (!edit) return
    submit(async () => {
      const result = await request('document.write', { project, path, ...edit })
      file.setAnswer({ text: result.text })
      dropEdit(project, path)
      setSaved(result)
    })
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!isSaveKey(event.nativeEvent)) return
    event.preventDefault()
    save()
  }

  function content() {
    if (base === undefined || text === undefined) return null
    if (!isEditing || isReadOnly) {
      return (
        <div className="document-body" tabIndex={0}>
          {isKeptCopy ? (
            <KeptCopyDiff project={project} path={path} text={text} />
          ) : (
            <Markdown text={text} />
          )}
        </div>
      )
    }
    return (
      <textarea
        ref={takeFocus}
        className="document-editor"
        aria-label={t('documents.editor', { name })}
        spellCheck={false}
        readOnly={isPending}
        value={text}
        onChange={({ target }) => keepEdit(project, path, { base, text: target.value })}
      />
    )
  }

  return (
    <article className="document" aria-label={name} onKeyDown={onKeyDown}>
      <header className="document-bar">
        <code className="truncate" title={path}>
          {path}
        </code>
        {edit && (
          <>
            <Button label={t('documents.discard')} onPress={() => dropEdit(project, path)} />
            <Button
              label={t('documents.save')}
              variant="primary"
              hint={t('documents.save')}
              keys={saveKeyLabel}
              onPress={save}
            />
          </>
        )}
        {!isReadOnly && (
          <Segments
            label={t('documents.mode')}
            choices={modes}
            chosen={isEditing ? 'edit' : 'read'}
            labelOf={(mode) => t(`documents.modes.${mode}`)}
            onChange={(mode) => select(project, { editing: mode === 'edit' ? path : null })}
          />
        )}
      </header>
      {isKeptCopy ? <KeptCopyNote project={project} document={document} /> : note}
      {saved && !edit && <SaveNote project={project} saved={saved} />}
      <div role="status">
        <ProblemList problems={[...file.problems, ...problems]} />
      </div>
      {content()}
    </article>
  )
}

function SaveNote({ project, saved: { outcome, keptIn } }: { project: string; saved: Saved }) {
  const { t } = useTranslation()
  if (outcome === 'saved') return null

  const hasCollided = outcome === 'collided'
  return (
    <div className="banner" role="alert" data-severity={hasCollided ? 'warning' : undefined}>
      {hasCollided ? <TriangleAlert /> : <GitMerge />}
      <p>
        <WithCode text={t(`documents.${outcome}`, { path: keptIn ?? '' })} />
      </p>
      {keptIn !== null && (
        <div className="toolbar">
          <Button
            label={t('documents.showCopy')}
            onPress={() => select(project, { document: keptIn })}
          />
        </div>
      )}
    </div>
  )
}
