import { FlaskConical, FolderOpen } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { AppView } from '#contract/app'
import { chooseProject } from '../commands/project-commands'
import { DoctorSection } from '../doctor/doctor'
import { openDemo, openProject } from '../projects/navigation'
import { Button } from '../ui/button'
import logo from '../ui/logo.svg'
import { ProblemAlert } from '../ui/problem-list'
import { useSubmission } from '../ui/forms/use-submission'
import { PathField } from './path-field'
import { RecentProjects } from './recent-projects'
import './welcome.css'

export function Welcome({ app }: { app: AppView }) {
  const { t } = useTranslation()
  const { isPending, problems, submit } = useSubmission()
  const blocked = isPending ? t('welcome.opening') : undefined
  const open = (folder: string) => submit(() => openProject(folder))

  return (
    <main className="welcome">
      <div className="welcome-page">
        <header>
          <img src={logo} alt="" width={40} height={40} />
          <h1>{t('common.appName')}</h1>
        </header>
        <div>
          <p className="welcome-tagline">{t('welcome.tagline')}</p>
          <p className="welcome-about">{t('welcome.about')}</p>
        </div>

        <div className="welcome-ways" aria-busy={isPending}>
          <section>
            <div>
              <h2>{t('welcome.openTitle')}</h2>
              <p className="secondary">{t('welcome.openHint')}</p>
            </div>
            {app.host === 'desktop' ? (
              <Button
                label={t('welcome.choose')}
                icon={FolderOpen}
                variant="primary"
                blocked={blocked}
                onPress={() => submit(chooseProject)}
              />
            ) : (
              <PathField blocked={blocked} onOpen={open} />
            )}
          </section>
          <section>
            <div>
              <h2>{t('welcome.demoTitle')}</h2>
              <p className="secondary">{t('welcome.demoHint')}</p>
            </div>
            <Button
              label={t('welcome.demo')}
              icon={FlaskConical}
              blocked={blocked}
              onPress={() => submit(openDemo)}
            />
          </section>
        </div>

        <ProblemAlert problems={problems} />
        <RecentProjects recent={app.recent} onOpen={open} />
        <DoctorSection />
      </div>
    </main>
  )
}
