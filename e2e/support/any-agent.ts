import fs from 'node:fs'
import path from 'node:path'
import { prepareScriptedClaude } from '../../main/demo/claude-config'
import { writeFileAtomic } from '../../main/system/files'
import type { AnyRequest, AnyScript, Cli, Move } from './any-model/script'
import { REMOTE_MODEL, startAnyModel } from './any-model/server'
import { installCli, type OtherCli } from './install-cli'
import { installProgram } from './install-program'
import type { Sandbox } from './sandbox'

const MADE_UP_KEY = 'not-a-real-key'
const NEED_NEWER_NODE = ['claude-acp', 'kimi']
const MODEL = 'claude-sonnet-4-5'

/** Puts a real CLI on the sandbox's PATH, logged out. */
export async function addCli(sandbox: Sandbox, cli: OtherCli): Promise<void> {
  const program = await installCli(cli)
  fs.symlinkSync(program, path.join(sandbox.bin, path.basename(program)))
  if (NEED_NEWER_NODE.includes(cli)) {
    fs.rmSync(path.join(sandbox.bin, 'node'))
    fs.symlinkSync(await installProgram('nodejs'), path.join(sandbox.bin, 'node'))
  }
  sandbox.env.OPENCODE_DISABLE_MODELS_FETCH = '1'
  // Or OpenCode installs its plug-in kit from npm, in the background.
  sandbox.env.npm_config_offline = 'true'
}

/** Puts real CLIs on the sandbox's PATH, and points them all at one model that `script` plays. A remote one can be reached only through a proxy. */
export async function scriptAgents(
  sandbox: Sandbox,
  clis: Cli[],
  script: AnyScript,
  { isRemote = false } = {},
) {
  const model = await startAnyModel(script)
  sandbox.onDispose(() => model.close())
  // A request for any other host comes to the scripted model, which refuses it.
  Object.assign(sandbox.env, { HTTPS_PROXY: model.url, NO_PROXY: '127.0.0.1,localhost' })
  if (isRemote) sandbox.env.HTTP_PROXY = model.url
  const url = isRemote ? `http://${REMOTE_MODEL}` : model.url
  for (const cli of clis) {
    if (cli !== 'claude') await addCli(sandbox, cli)
    Object.assign(sandbox.env, LOG_IN[cli](sandbox, `${url}/${cli}`))
  }
}

/** Each writes the user's own settings, and gives the variables that go with them. */
const LOG_IN: Record<Cli, (sandbox: Sandbox, url: string) => Record<string, string>> = {
  claude: ({ home, repo }, modelUrl) => ({
    ...prepareScriptedClaude({ home, modelUrl, trusted: [repo.path] }),
    CLAUDE_CODE_MAX_RETRIES: '1',
  }),

  codex({ home }, url) {
    const lines = [
      'model = "scripted"',
      'model_provider = "scripted"',
      'analytics.enabled = false',
      // Its sandbox leaves /tmp open, and the whole test is in there.
      'sandbox_workspace_write.exclude_slash_tmp = true',
      '[model_providers.scripted]',
      'name = "scripted"',
      `base_url = "${url}/v1"`,
      'env_key = "SCRIPTED_KEY"',
      'wire_api = "responses"',
      'request_max_retries = 0',
      'stream_max_retries = 0',
    ]
    writeFileAtomic(path.join(home, '.codex/config.toml'), lines.join('\n'))
    return { SCRIPTED_KEY: MADE_UP_KEY }
  },

  'codex-acp': (sandbox, url) => LOG_IN.codex(sandbox, url),

  'claude-acp': (sandbox, url) => LOG_IN.claude(sandbox, url),

  copilot: (_, url) => ({
    COPILOT_OFFLINE: 'true',
    COPILOT_MODEL: MODEL,
    COPILOT_PROVIDER_TYPE: 'anthropic',
    COPILOT_PROVIDER_BASE_URL: url,
    COPILOT_PROVIDER_API_KEY: MADE_UP_KEY,
  }),

  kimi({ home }, url) {
    const lines = [
      'default_model = "scripted"',
      '[providers.scripted]',
      'type = "anthropic"',
      `base_url = "${url}"`,
      `api_key = "${MADE_UP_KEY}"`,
      '[models.scripted]',
      'provider = "scripted"',
      `model = "${MODEL}"`,
      'max_context_size = 200000',
    ]
    writeFileAtomic(path.join(home, '.kimi-code/config.toml'), lines.join('\n'))
    return {}
  },

  cline({ home }, url) {
    const settings = { provider: 'anthropic', model: MODEL, baseUrl: `${url}/v1` }
    const anthropic = { settings, updatedAt: new Date().toISOString(), tokenSource: 'manual' }
    const file = path.join(home, '.cline/data/settings/providers.json')
    writeFileAtomic(file, JSON.stringify({ version: 1, providers: { anthropic } }))
    return { CLINE_PROVIDER: 'anthropic', CLINE_MODEL: MODEL, CLINE_API_KEY: MADE_UP_KEY }
  },

  kilo({ home }, url) {
    const provider = { anthropic: { options: { baseURL: `${url}/v1` } } }
    const config = { model: `anthropic/${MODEL}`, provider }
    const login = { anthropic: { type: 'api', key: MADE_UP_KEY } }
    writeFileAtomic(path.join(home, '.config/kilo/kilo.json'), JSON.stringify(config))
    writeFileAtomic(path.join(home, '.local/share/kilo/auth.json'), JSON.stringify(login))
    return {}
  },

  qwen({ home }, url) {
    const settings = {
      model: { name: 'claude-sonnet-4-5', generationConfig: { maxRetries: 0 } },
      security: { auth: { selectedType: 'anthropic' } },
      privacy: { usageStatisticsEnabled: false },
      memory: { enableManagedAutoMemory: false },
    }
    writeFileAtomic(path.join(home, '.qwen/settings.json'), JSON.stringify(settings))
    return { ANTHROPIC_API_KEY: MADE_UP_KEY, ANTHROPIC_BASE_URL: url }
  },

  opencode({ home }, url) {
    // With any plug-in, OpenCode first waits for its plug-in kit, unless that looks installed.
    const folder = path.join(home, '.config/opencode')
    const packages = { '': { dependencies: { '@opencode-ai/plugin': '*' } } }
    writeFileAtomic(path.join(folder, 'package-lock.json'), JSON.stringify({ packages }))
    fs.mkdirSync(path.join(folder, 'node_modules'), { recursive: true })
    const provider = { anthropic: { options: { baseURL: `${url}/v1`, apiKey: MADE_UP_KEY } } }
    const config = { model: 'anthropic/claude-sonnet-4-5', provider }
    return { OPENCODE_CONFIG_CONTENT: JSON.stringify(config) }
  },

  gemini({ home }, url) {
    const settings = {
      model: { name: 'gemini-2.5-pro' },
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
    }
    writeFileAtomic(path.join(home, '.gemini/settings.json'), JSON.stringify(settings))
    return { GEMINI_API_KEY: MADE_UP_KEY, GOOGLE_GEMINI_BASE_URL: url }
  },
}

type Step = Move | ((request: AnyRequest) => Move | Promise<Move>)

/** A model that makes these moves in order, and then says "Done." */
export class MoveModel {
  readonly requests: AnyRequest[] = []

  constructor(private readonly steps: Step[]) {}

  readonly script: AnyScript = (request) => {
    const step = this.steps[this.requests.length] ?? { say: 'Done.' }
    this.requests.push(request)
    return typeof step === 'function' ? step(request) : step
  }

  get last(): AnyRequest {
    return this.requests.at(-1)
  }
}

/** The worktree of the task that a request is about. */
export function worktreeOf({ history }: AnyRequest): string {
  return /`(\/[^`]+)\/\.wavedeck\/task\.md`/.exec(history)[1]
}

export const write =
  (name: string, content = 'Written\n') =>
  (request: AnyRequest): Move => ({ write: path.join(worktreeOf(request), name), content })

export const tick =
  (item = 'Implement it') =>
  (request: AnyRequest): Move => ({
    edit: path.join(worktreeOf(request), '.wavedeck/task.md'),
    from: `- [ ] ${item}`,
    to: `- [x] ${item}`,
  })
