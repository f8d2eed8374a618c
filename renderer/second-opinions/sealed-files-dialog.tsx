import { useTranslation } from 'react-i18next'
import { z } from 'zod'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { closeDialog } from '../dialogs/dialog-store'
import type { TaskRef } from '../projects/project'
import { Field } from '../ui/forms/field'
import { Fold } from '../ui/fold'
import { FormDialog } from '../ui/forms/form-dialog'
import { ProblemAlert } from '../ui/problem-list'
import { useFormState, useFormText } from '../ui/forms/use-form-state'
import { useQuery } from '../ui/use-query'

/** The new text of each file that was edited, by its path. */
const editsSchema = z.record(z.string(), z.string())

/** Shows the sealed files, and lets the user correct them, add one, or ask the tester for a correction. */
export function SealedFilesDialog({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const place = [at.project, at.change, at.task]
  const { answer: saved = [], problems } = useQuery(
    () => request('sealed.read', at),
    JSON.stringify([task.sealed.files, task.sealed.changes.length]),
  )
  const [edits, setEdits] = useFormState(['sealedEdits', ...place], editsSchema, {})
  const [path, setPath] = useFormText('sealedPath', ...place)
  const [text, setText] = useFormText('sealedText', ...place)
  const [note, setNote] = useFormText('sealedNote', ...place)
  const files = [
    ...saved.flatMap((file) => {
      const edited = edits[file.path] ?? file.text
      return edited === file.text ? [] : { path: file.path, text: edited }
    }),
    ...(text.trim() ? [{ path: path.trim(), text }] : []),
  ]

  function whyNotSave() {
    if (text.trim() && !path.trim()) return t('sealed.pathNeeded')
    if (files.length > 0 && note.trim()) return t('sealed.oneWay')
    return files.length > 0 || note.trim() ? undefined : t('sealed.unchanged')
  }
  async function save() {
    const send = () =>
      files.length > 0
        ? request('sealed.put', { ...at, files })
        : request('sealed.correct', { ...at, note })
    if (await withConsent(at, send)) closeDialog()
  }

  return (
    <FormDialog
      title={t('sealed.filesTitle', { task: task.id })}
      size="wide"
      submitLabel={t(note.trim() ? 'sealed.askTester' : 'sealed.save')}
      blocked={whyNotSave()}
      onSubmit={save}
      onClose={closeDialog}
    >
      <p className="secondary">{t('sealed.aboutFiles')}</p>
      <ProblemAlert problems={problems} />
      {saved.map((file) => (
        <Field
          key={file.path}
          label={file.path}
          rows={14}
          isCode
          value={edits[file.path] ?? file.text}
          onChange={(edited) => setEdits({ ...edits, [file.path]: edited })}
        />
      ))}
      {task.sealed.tester && (
        <Field label={t('sealed.note')} rows={2} value={note} onChange={setNote} />
      )}
      <Fold label={t('sealed.addOwn')} isOpen={task.sealed.files.length === 0}>
        <div className="form">
          <Field
            label={t('sealed.path')}
            placeholder="test/cart.sealed.test.js"
            isCode
            value={path}
            onChange={setPath}
          />
          <Field label={t('sealed.text')} rows={10} isCode value={text} onChange={setText} />
        </div>
      </Fold>
    </FormDialog>
  )
}
