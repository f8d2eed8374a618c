import type { Needs } from '../sandbox/enclosure'

/** For an agent that works with any vendor's models. It asks for other vendors' hosts. */
const MODEL_APIS = [
  'api.anthropic.com',
  'api.openai.com',
  'generativelanguage.googleapis.com',
  'openrouter.ai',
]

const inXdgFolders = (name: string) =>
  ['.local/share', '.local/state', '.cache'].map((folder) => `${folder}/${name}`)

/** By the preset's name. A host or a folder that is missing here is asked for when the agent needs it. */
const NEEDS: Record<string, Needs> = {
  amp: { hosts: [], state: inXdgFolders('amp') },
  auggie: { hosts: ['*.api.augmentcode.com', 'auth.augmentcode.com'], state: ['.augment'] },
  autohand: { hosts: MODEL_APIS, state: ['.autohand'] },
  cline: {
    hosts: ['api.cline.bot', ...MODEL_APIS],
    unneeded: ['data.cline.bot', 'otel.cline.bot'],
    home: { variable: 'CLINE_DATA_DIR', usual: '.cline/data', login: ['settings'] },
  },
  codebuddy: { hosts: [], state: ['.codebuddy'] },
  'codex-acp': {
    hosts: ['api.openai.com', 'auth.openai.com', 'chatgpt.com'],
    // It fetches its catalogue of plug-ins from GitHub at every start.
    unneeded: ['ab.chatgpt.com', 'api.github.com'],
    home: { variable: 'CODEX_HOME', usual: '.codex', login: ['auth.json'] },
    unconfinedMode: 'agent-full-access',
  },
  'compass-nova': { hosts: MODEL_APIS, state: ['.nova'] },
  copilot: {
    hosts: ['*.githubcopilot.com', 'api.github.com'],
    home: { variable: 'COPILOT_HOME', usual: '.copilot', login: [] },
  },
  cortex: { hosts: [], state: ['.snowflake/cortex'] },
  cursor: { hosts: ['*.cursor.sh'], state: ['.cursor', '.config/cursor'] },
  'devin-cli': { hosts: [], state: ['.local/share/devin'] },
  dimcode: { hosts: MODEL_APIS, state: ['.dimcode/v2'] },
  dirac: { hosts: MODEL_APIS, state: ['.dirac/data'] },
  droid: {
    unneeded: ['telemetry.factory.ai'],
    hosts: ['api.factory.ai', 'api.eu.factory.ai', 'api.workos.com'],
    state: ['.factory'],
  },
  goose: { hosts: MODEL_APIS, state: inXdgFolders('goose'), settings: '.config/goose' },
  grok: { hosts: ['cli-chat-proxy.grok.com'], state: ['.grok'] },
  junie: { hosts: [], state: ['.junie'] },
  kilo: {
    hosts: ['api.kilo.ai', 'models.dev', ...MODEL_APIS],
    unneeded: ['us.i.posthog.com'],
    state: [...inXdgFolders('kilo'), '.local/state/kilo-sandbox-policy'],
    settings: '.config/kilo',
  },
  kimi: {
    hosts: ['com', 'ai']
      .flatMap((ending) => [`api.kimi.${ending}`, `auth.kimi.${ending}`])
      .concat('api.moonshot.ai', 'api.moonshot.cn'),
    unneeded: ['telemetry-logs.kimi.com'],
    home: { variable: 'KIMI_CODE_HOME', usual: '.kimi-code', login: ['credentials', 'oauth'] },
  },
  kiro: { hosts: [], state: ['.kiro', '.local/share/kiro-cli'] },
  minimax: { hosts: [], state: ['.minimax'] },
  pi: { hosts: MODEL_APIS, state: ['.pi/agent', '.pi/pi-acp'] },
  qoder: { hosts: ['*.qoder.sh'], state: ['.qoder'] },
  sigit: { hosts: [], state: ['.config/sigit'] },
  stakpak: { hosts: MODEL_APIS, state: ['.stakpak'] },
  vibe: {
    hosts: ['api.mistral.ai'],
    home: { variable: 'VIBE_HOME', usual: '.vibe', login: [] },
    state: ['.vibe/logs'],
  },
}

export function needsOf(preset = ''): Needs {
  return (Object.hasOwn(NEEDS, preset) ? NEEDS[preset] : undefined) ?? { hosts: MODEL_APIS }
}
