import { CLAUDE_ACP_PRESET } from '#contract/acp-presets'
import { msg } from '#contract/message'
import { acpAgent } from '../acp/acp-agent'
import type { HeadlessCli, TurnRequest } from '../headless/cli'
import type { Confinement } from '../headless/confinement'
import { boundaryAround } from '../sandbox/boundary'
import { readAtStart } from '../sandbox/rules'
import { sandboxEnvironment } from './sandbox-settings'

/** In this mode it asks for every edit, whichever mode the user's settings name, and Wavedeck's rules answer. */
const ASKING_MODE = 'default'

/**
 * Claude Code behind its ACP adapter. It renews its login beside the hooks and settings that Claude Code runs, so that
 * folder cannot be opened to its commands. They run in its own sandbox instead.
 */
export const claudeAcp: HeadlessCli = {
  ...acpAgent(CLAUDE_ACP_PRESET),
  howToLogIn: msg('login.claude'),
  isSandboxed: true,
  settingsPaths: ['.claude', '.mcp.json'],

  turn(request) {
    const { prompt, model, access, conversation, confinement } = request
    const { variables = {}, options = {} } = confinement ? confined(request, confinement) : {}
    return {
      args: [],
      variables,
      input: prompt,
      rulesAtStart: confinement && readAtStart(confinement.policy.rules),
      session: {
        ...{ conversation, model, meta: { claudeCode: { options } } },
        ...(!access.unrestricted && { mode: ASKING_MODE }),
      },
    }
  },

  verdict: ({ prompt, instructions, model, readable }) => ({
    args: [],
    variables: {},
    input: `${instructions}\n\n${prompt}`,
    session: {
      ...{ model, mode: ASKING_MODE, folders: readable },
      meta: { claudeCode: { options: { tools: ['Read', 'Grep', 'Glob'] } } },
    },
  }),
}

function confined({ cwd, environment, folder }: TurnRequest, { policy, outside }: Confinement) {
  const boundary = boundaryAround(cwd, policy, environment, { forClaude: true })
  const sandbox = {
    enabled: true,
    failIfUnavailable: true,
    autoAllowBashIfSandboxed: true,
    allowUnsandboxedCommands: false,
    excludedCommands: outside,
    filesystem: boundary.filesystem,
    network: {
      allowedDomains: boundary.hosts,
      allowLocalBinding: true,
      allowAllUnixSockets: false,
    },
  }
  return {
    variables: sandboxEnvironment({ environment, stateFolder: folder }, boundary),
    options: { settings: { sandbox } },
  }
}
