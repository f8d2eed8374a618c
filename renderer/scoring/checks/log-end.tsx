import { useTranslation } from 'react-i18next'
import { plainLog } from './plain-log'

/** A failure is usually explained in a log's last lines. */
function scrollToEnd(element: HTMLElement | null): void {
  element?.scrollTo({ top: element.scrollHeight })
}

export function LogEnd({ text }: { text: string }) {
  const { t } = useTranslation()
  return (
    <pre className="log" ref={scrollToEnd} tabIndex={0}>
      {plainLog(text) || t('scoring.logEmpty')}
    </pre>
  )
}
