import { useMemo, type CSSProperties } from 'react'
import { useTranslation } from 'react-i18next'
import type { Doubt } from '#contract/evidence'
import { alignLines, type Line } from './aligned-lines'

const sides = ['before', 'after'] as const
const signs = { before: '−', after: '+' }

/** What a doubt compares. Where there is no room for two columns, one is above the other. */
export function SideBySide({ doubt: { proof, before, after } }: { doubt: Doubt }) {
  const { t } = useTranslation()
  const rows = useMemo(() => alignLines(before, after), [before, after])
  const subject =
    proof === 'new_tests' || proof === 'checks' || proof === 'both_sides' ? proof : 'old_tests'
  if (rows.length === 0) return null

  return (
    <div className="side-by-side" style={{ '--rows': rows.length + 1 } as CSSProperties}>
      {sides.map((side) => (
        <figure key={side} data-side={side}>
          <figcaption>{t(`doubts.sides.${subject}.${side}`)}</figcaption>
          {rows.every((row) => !row[side]) ? (
            <p className="side-line secondary">{t('doubts.nothing')}</p>
          ) : (
            rows.map((row, index) => <SideLine key={index} line={row[side]} sign={signs[side]} />)
          )}
        </figure>
      ))}
    </div>
  )
}

function SideLine({ line, sign }: { line: Line | undefined; sign: string }) {
  if (!line) return <p className="side-gap" />
  return (
    <p className="side-line" data-changed={line.isChanged}>
      {line.isChanged && <span>{sign}</span>}
      {line.parts.map(({ text, isMarked }, index) =>
        isMarked ? <mark key={index}>{text}</mark> : text,
      )}
    </p>
  )
}
