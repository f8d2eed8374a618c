import i18next from 'i18next'
import { Fragment, type ReactNode } from 'react'
import { I18nProvider } from 'react-aria-components'
import { useTranslation } from 'react-i18next'
import { useApp } from '../projects/app-store'

function applyPreference(): void {
  const preferred = useApp.getState().view?.preferences.language ?? 'system'
  const wanted = preferred === 'system' ? navigator.language : preferred
  const language = wanted.startsWith('zh') ? 'zh-CN' : 'en'
  if (language === i18next.language) return
  document.documentElement.lang = language
  void i18next.changeLanguage(language)
}

applyPreference()
useApp.subscribe(applyPreference)

/** Draws everything anew in another language, since not every text comes through a hook. */
export function Localized({ children }: { children: ReactNode }) {
  const { language } = useTranslation().i18n
  return (
    <I18nProvider locale={language}>
      <Fragment key={language}>{children}</Fragment>
    </I18nProvider>
  )
}
