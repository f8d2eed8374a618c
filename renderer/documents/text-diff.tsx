import { structuredPatch } from 'diff'
import { useMemo } from 'react'
import { useTranslation } from 'react-i18next'
import './documents.css'

const TIME_LIMIT_MS = 500
const kinds: Record<string, string> = { '+': 'added', '-': 'removed' }

function hunksOf(before: string, after: string): { newStart: number; lines: string[] }[] {
  const options = { context: 3, stripTrailingCr: true, timeout: TIME_LIMIT_MS }
  const patch = structuredPatch('', '', before, after, '', '', options)
  if (patch) return patch.hunks

  // Texts too different to compare in time are shown as one replacing the other.
  const marked = (mark: string, text: string) => text.split('\n').map((line) => mark + line)
  return [{ newStart: 1, lines: [...marked('-', before), ...marked('+', after)] }]
}

const isOfText = (line: string) => !line.startsWith('\\')

export function TextDiff({ before, after }: { before: string; after: string }) {
  const { t } = useTranslation()
  const hunks = useMemo(() => hunksOf(before, after), [before, after])

  return (
    <div className="text-diff">
      {hunks.length === 0 && <p className="diff-gap">{t('diff.same')}</p>}
      {hunks.map(({ newStart, lines }) => (
        <div key={newStart}>
          {newStart > 1 && <p className="diff-gap">{t('diff.fromLine', { line: newStart })}</p>}
          {lines.filter(isOfText).map((line, index) => (
            <p key={index} className="text-diff-line" data-kind={kinds[line.charAt(0)]}>
              <span>{line.charAt(0)}</span>
              {line.slice(1)}
            </p>
          ))}
        </div>
      ))}
    </div>
  )
}
