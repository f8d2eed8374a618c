import type { ISearchResultChangeEvent } from '@xterm/addon-search'
import { ChevronDown, ChevronUp, X } from 'lucide-react'
import { useEffect, useRef, useState, type KeyboardEvent } from 'react'
import { useTranslation } from 'react-i18next'
import { IconButton } from '../ui/button'
import { isComposing } from '../ui/keyboard'
import type { Theme } from '../ui/theme'
import { setSearching } from './terminal-store'
import { searchHighlights } from './xterm/appearance'
import type { Viewer } from './xterm/viewer'

interface Props {
  viewer: Viewer
  theme: Theme
  /** Each increase puts the cursor back in the field. */
  requests: number
}

export function SearchBar({ viewer: { search, xterm }, theme, requests }: Props) {
  const { t } = useTranslation()
  const field = useRef<HTMLInputElement>(null)
  const [text, setText] = useState('')
  const [results, setResults] = useState<ISearchResultChangeEvent | null>(null)
  const options = { decorations: searchHighlights[theme] }

  useEffect(() => field.current?.select(), [requests])
  useEffect(() => {
    const subscription = search.onDidChangeResults(setResults)
    return () => {
      subscription.dispose()
      search.clearDecorations()
    }
  }, [search])

  function onChange(value: string) {
    setText(value)
    // Backwards, because the newest output is the likeliest to be wanted.
    search.findPrevious(value, options)
  }

  function close() {
    setSearching(false)
    xterm.focus()
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return
    if (event.key === 'Escape') close()
    if (event.key === 'Enter' && event.shiftKey) search.findNext(text, options)
    if (event.key === 'Enter' && !event.shiftKey) search.findPrevious(text, options)
  }

  function summary() {
    if (text === '' || !results) return ''
    const { resultIndex, resultCount: total } = results
    if (total === 0) return t('terminals.noMatches')
    if (resultIndex < 0) return t('terminals.manyMatches', { total })
    return t('terminals.matches', { index: resultIndex + 1, total })
  }

  return (
    <div className="terminal-search" role="search">
      <input
        ref={field}
        aria-label={t('terminals.search')}
        placeholder={t('terminals.search')}
        spellCheck={false}
        autoFocus
        value={text}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <output>{summary()}</output>
      <IconButton
        icon={ChevronUp}
        isRepeatable
        label={t('terminals.previousMatch')}
        onPress={() => search.findPrevious(text, options)}
      />
      <IconButton
        icon={ChevronDown}
        isRepeatable
        label={t('terminals.nextMatch')}
        onPress={() => search.findNext(text, options)}
      />
      <IconButton icon={X} label={t('terminals.closeSearch')} onPress={close} />
    </div>
  )
}
