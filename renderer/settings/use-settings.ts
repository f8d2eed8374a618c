import type { ProjectView } from '#contract/project'
import type { Setting, SettingValue } from '#contract/settings-requests'
import { request } from '../bridge/client'
import { useQuery } from '../ui/use-query'
import { useWindowFocusCount } from '../ui/use-window-focus-count'

/** The settings, and the functions with which the page's rows change them. */
export interface SettingsModel {
  settings: Setting[]
  agents: string[]
  save: (key: string, value: SettingValue | null) => Promise<void>
}

/** Reads again when the user comes back to the window, since they may have edited the file. */
export function useSettings({ path: project, supervisor, fleet, problems, warnings }: ProjectView) {
  const returns = useWindowFocusCount()

  async function read() {
    const [keys, settings, { agents }] = await Promise.all([
      request('config.keys', { project }),
      request('config.list', { project }),
      request('agent.choices', { project }),
    ])
    return { keys, settings, agents }
  }
  const stamp = JSON.stringify([returns, supervisor, fleet, problems, warnings])
  const { answer, problems: unreadable, setAnswer } = useQuery(read, stamp)

  async function save(key: string, value: SettingValue | null) {
    await request('config.set', { project, values: { [key]: value } })
    setAnswer(await read())
  }

  return { sheet: answer && { ...answer, save }, problems: unreadable }
}
