import type { ProjectView } from '#contract/project'
import type { Setting, SettingValue } from '#contract/requests/settings'
import { request } from '../bridge/client'
import { useQuery } from '../ui/use-query'
import { useWindowFocusCount } from '../ui/use-window-focus-count'

/** The settings, and the functions with which the page's rows change them. */
export interface SettingsModel {
  project: string
  settings: Setting[]
  agents: string[]
  reviewers: string[]
  /** With `was`, the engine checks the edit against what the file says now. */
  save: (key: string, value: SettingValue | null, was?: SettingValue | null) => Promise<void>
}

/** Reads again when the file changes, and when the user comes back, perhaps from installing an agent. */
export function useSettings({ path: project, configStamp }: ProjectView) {
  const returns = useWindowFocusCount()

  async function read() {
    const [keys, settings, { agents, reviewers }] = await Promise.all([
      request('config.keys', { project }),
      request('config.list', { project }),
      request('agent.choices', { project }),
    ])
    return { keys, settings, agents, reviewers }
  }
  const stamp = `${returns} ${configStamp}`
  const { answer, problems: unreadable, setAnswer } = useQuery(read, stamp)

  async function save(key: string, value: SettingValue | null, was?: SettingValue | null) {
    const seen = was === undefined ? undefined : { [key]: was }
    try {
      await request('config.set', { project, values: { [key]: value }, was: seen })
    } finally {
      setAnswer(await read())
    }
  }

  return { model: answer && { ...answer, project, save }, problems: unreadable }
}
