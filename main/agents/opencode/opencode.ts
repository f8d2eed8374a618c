import { randomBytes } from 'node:crypto'
import path from 'node:path'
import { z } from 'zod'
import { msg } from '#contract/message'
import type { Environment } from '../../system/environment'
import { parseJson } from '../../system/json'
import { findFreePort, LOOPBACK } from '../../system/loopback'
import { environmentError, explained } from '../../system/problem'
import { acpDriver } from '../acp/acp-agent'
import type { Access } from '../headless/access'
import { builtInCli } from '../headless/cli'
import type { Invocation } from '../headless/protocol'
import { sandboxPlugin, SETTINGS_PATHS } from './sandbox'
import { openCodeDialect } from './server'

/** Of the rules that match, the last one counts, and ours come after the user's. */
type Permissions = Record<string, Action | Record<string, Action>>
type Action = 'allow' | 'ask' | 'deny'

/** An edit of these would run as code, or change the rules, in the next turn. */
const OWN_SETTINGS = ['opencode.json', 'opencode.jsonc', '.opencode/*', '.git']
/** The tools of MCP servers are named `<server>_<tool>`. Paths outside the project match too. */
const OTHER_TOOLS = '*_*'

const section = z.record(z.string(), z.unknown()).optional()
const configSchema = z.looseObject({
  model: z.string().optional(),
  provider: section,
  agent: section,
  experimental: section,
  plugin: z.array(z.unknown()).optional(),
})

export const openCode = builtInCli({
  id: 'opencode',
  name: 'OpenCode',
  npmPackage: 'opencode-ai',
  howToLogIn: msg('login.opencode'),
  isSandboxed: true,
  settingsPaths: SETTINGS_PATHS,
  driver: acpDriver(openCodeDialect),

  async isLoggedIn(probe) {
    const { stdout } = await probe('auth', 'list')
    if (/\b[1-9]\d* (credential|environment variable)/.test(stdout)) return true
    if (!/\b0 credentials/.test(stdout)) return null
    // A local model needs no login. With nothing chosen, it would send the code to a free service.
    const config = parseJson((await probe('debug', 'config')).stdout, configSchema)
    return config && !config.model && Object.keys(config.provider ?? {}).length === 0 ? false : null
  },

  async turn(request) {
    const { prompt, model, access, confinement, cwd, taskFile, conversation, environment } = request
    const permission = permissionsFor(access, path.relative(cwd, taskFile))
    const plugin = confinement && sandboxPlugin(request, confinement)
    const { args, variables, session } = await asAgent({ permission, plugin }, environment)
    return {
      args,
      variables: { ...variables, ...confinement?.variables },
      input: prompt,
      session: { ...session, conversation, model },
    }
  },

  async verdict({ prompt, instructions, readable, model, environment }) {
    const folders = readable.map((folder) => [path.join(folder, '*'), 'allow'] as const)
    const permission: Permissions = {
      [OTHER_TOOLS]: 'deny',
      external_directory: Object.fromEntries(folders),
      bash: 'deny',
      edit: 'deny',
      task: 'deny',
      webfetch: 'deny',
    }
    const { args, variables, session } = await asAgent({ permission }, environment)
    return {
      args,
      session: { ...session, model },
      variables: { ...variables, OPENCODE_DISABLE_PROJECT_CONFIG: '1' },
      input: `${instructions}\n\n${prompt}`,
    }
  },
})

/** These rules only restrict the user's own, except that they grant the task file, and may ask where those deny. */
function permissionsFor(access: Access, taskFile: string): Permissions {
  const { unrestricted, hasEditor, hasShell, edit } = access
  if (unrestricted) return {}
  const edits: Record<string, Action> = edit ? {} : { '*': hasEditor ? 'ask' : 'deny' }
  for (const pattern of OWN_SETTINGS) edits[pattern] = 'deny'
  return {
    ...(edit ? {} : { [OTHER_TOOLS]: hasEditor ? 'ask' : 'deny' }),
    edit: { ...edits, [taskFile]: 'allow' },
    // Its default is to run any command. The sandbox's plug-in lifts this once it is in place.
    bash: { '*': hasShell ? 'ask' : 'deny' },
    // A subagent has rules of its own.
    task: 'deny',
  }
}

async function asAgent(
  { permission, plugin }: { permission: Permissions; plugin?: (agent: string) => unknown },
  environment: Environment,
): Promise<Omit<Invocation, 'input'>> {
  // The name is random, so that no settings file can add rules to this agent.
  const name = `wavedeck-${randomBytes(4).toString('hex')}`
  const own = usersInlineConfig(environment)
  const config = {
    ...own,
    // No request is spent on making up a title.
    agent: { ...own.agent, title: { disable: true }, [name]: { mode: 'primary', permission } },
    ...(plugin && { plugin: [...(own.plugin ?? []), plugin(name)] }),
    // Without this, a denied tool call ends the turn with no message.
    experimental: { ...own.experimental, continue_loop_on_deny: true },
    snapshot: false,
  }
  return {
    args: ['acp', '--hostname', LOOPBACK, '--port', String(await findFreePort())],
    variables: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
      // Its server would run commands for any program on this computer.
      OPENCODE_SERVER_USERNAME: 'wavedeck',
      OPENCODE_SERVER_PASSWORD: randomBytes(24).toString('hex'),
    },
    session: { mode: name },
  }
}

function usersInlineConfig(environment: Environment): z.infer<typeof configSchema> {
  const config = parseJson(environment.OPENCODE_CONFIG_CONTENT || '{}', configSchema)
  if (config) return config
  throw environmentError(explained('opencode.badConfig'))
}
