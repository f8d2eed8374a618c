import type { Needs } from '../sandbox/enclosure/needs'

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
  amp: { hosts: [], folders: inXdgFolders('amp') },
  auggie: {
    hosts: ['*.api.augmentcode.com', 'auth.augmentcode.com'],
    folders: ['.augment'],
    logins: ['session.json'],
  },
  autohand: { hosts: MODEL_APIS, folders: ['.autohand'] },
  cline: {
    hosts: ['api.cline.bot', ...MODEL_APIS],
    unneeded: ['data.cline.bot', 'otel.cline.bot'],
    folders: ['.cline/data'],
    variable: 'CLINE_DATA_DIR',
    logins: ['settings/providers.json'],
  },
  codebuddy: { hosts: [], folders: ['.codebuddy'] },
  'codex-acp': {
    hosts: ['api.openai.com', 'auth.openai.com', 'chatgpt.com'],
    // It fetches its catalogue of plug-ins from GitHub at every start.
    unneeded: ['ab.chatgpt.com', 'api.github.com'],
    folders: ['.codex'],
    variable: 'CODEX_HOME',
    unconfinedMode: 'agent-full-access',
  },
  'compass-nova': { hosts: MODEL_APIS, folders: ['.nova'] },
  copilot: {
    hosts: ['*.githubcopilot.com', 'api.github.com'],
    folders: ['.copilot'],
    variable: 'COPILOT_HOME',
  },
  cortex: { hosts: [], folders: ['.snowflake/cortex'] },
  cursor: { hosts: ['*.cursor.sh'], folders: ['.cursor', '.config/cursor'] },
  'devin-cli': { hosts: [], folders: ['.local/share/devin'] },
  dimcode: { hosts: MODEL_APIS, folders: ['.dimcode/v2'] },
  dirac: { hosts: MODEL_APIS, folders: ['.dirac/data'] },
  droid: {
    unneeded: ['telemetry.factory.ai'],
    hosts: ['api.factory.ai', 'api.eu.factory.ai', 'api.workos.com'],
    folders: ['.factory'],
  },
  goose: { hosts: MODEL_APIS, folders: inXdgFolders('goose'), settings: '.config/goose' },
  grok: { hosts: ['cli-chat-proxy.grok.com'], folders: ['.grok'] },
  junie: { hosts: [], folders: ['.junie'] },
  kilo: {
    hosts: ['api.kilo.ai', 'models.dev', ...MODEL_APIS],
    unneeded: ['us.i.posthog.com'],
    folders: [...inXdgFolders('kilo'), '.local/state/kilo-sandbox-policy'],
    settings: '.config/kilo',
  },
  kimi: {
    hosts: ['com', 'ai']
      .flatMap((ending) => [`api.kimi.${ending}`, `auth.kimi.${ending}`])
      .concat('api.moonshot.ai', 'api.moonshot.cn'),
    unneeded: ['telemetry-logs.kimi.com'],
    folders: ['.kimi-code'],
    variable: 'KIMI_CODE_HOME',
  },
  kiro: { hosts: [], folders: ['.kiro', '.local/share/kiro-cli'], logins: ['data.sqlite3'] },
  minimax: { hosts: [], folders: ['.minimax'] },
  pi: { hosts: MODEL_APIS, folders: ['.pi/agent', '.pi/pi-acp'] },
  qoder: { hosts: ['*.qoder.sh'], folders: ['.qoder'] },
  sigit: { hosts: [], folders: ['.config/sigit'] },
  stakpak: { hosts: MODEL_APIS, folders: ['.stakpak'] },
  vibe: {
    hosts: ['api.mistral.ai'],
    folders: ['.vibe'],
    variable: 'VIBE_HOME',
    logs: ['.vibe/logs'],
  },
}

export function needsOf(preset = ''): Needs {
  return (Object.hasOwn(NEEDS, preset) ? NEEDS[preset] : undefined) ?? { hosts: MODEL_APIS }
}
