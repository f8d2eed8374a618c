export interface AcpPreset {
  name: string
  /** Starts the user's own installation, so nothing is downloaded. */
  command: string[]
  variables?: Record<string, string>
}

export const CLAUDE_ACP_PRESET: AcpPreset = {
  name: 'Claude over ACP',
  command: ['claude-agent-acp'],
}

/**
 * Agents of the Agent Client Protocol's registry, by their name in the configuration. None goes by a
 * person's name, since other tools' plans give such names as a task's "Agent".
 */
export const ACP_PRESETS: Record<string, AcpPreset> = {
  amp: { name: 'Amp', command: ['amp-acp'] },
  auggie: {
    name: 'Auggie CLI',
    command: ['auggie', '--acp'],
    variables: { AUGMENT_DISABLE_AUTO_UPDATE: '1' },
  },
  autohand: { name: 'Autohand Code', command: ['autohand', '--acp'] },
  'claude-acp': CLAUDE_ACP_PRESET,
  cline: { name: 'Cline', command: ['cline', '--acp'] },
  codebuddy: { name: 'Codebuddy Code', command: ['codebuddy', '--acp'] },
  'codex-acp': { name: 'Codex over ACP', command: ['codex-acp'] },
  'compass-nova': { name: 'Nova', command: ['nova', 'acp'] },
  copilot: { name: 'GitHub Copilot', command: ['copilot', '--acp'] },
  cortex: { name: 'Cortex Code', command: ['cortex', 'acp', 'serve'] },
  crow: { name: 'crow-cli', command: ['crow-cli', 'acp'] },
  cursor: { name: 'Cursor', command: ['cursor-agent', 'acp'] },
  'devin-cli': { name: 'Devin', command: ['devin', 'acp'] },
  dimcode: { name: 'DimCode', command: ['dimcode', 'acp'] },
  dirac: { name: 'Dirac', command: ['dirac', '--acp'] },
  droid: {
    name: 'Factory Droid',
    command: ['droid', 'exec', '--output-format', 'acp'],
    variables: { DROID_DISABLE_AUTO_UPDATE: 'true', FACTORY_DROID_AUTO_UPDATE_ENABLED: 'false' },
  },
  'fast-agent': { name: 'fast-agent', command: ['fast-agent-acp', '-x'] },
  glm: { name: 'GLM Agent', command: ['glm-acp-agent'] },
  goose: { name: 'goose', command: ['goose', 'acp'] },
  grok: { name: 'Grok Build', command: ['grok', 'agent', 'stdio'] },
  'ibm-bob': { name: 'Bob', command: ['bob', 'acp'] },
  junie: { name: 'Junie', command: ['junie', '--acp=true'] },
  kilo: { name: 'Kilo', command: ['kilo', 'acp'] },
  kimchi: { name: 'Kimchi', command: ['kimchi', '--mode', 'acp'] },
  kimi: { name: 'Kimi Code', command: ['kimi', 'acp'] },
  kiro: { name: 'Kiro CLI', command: ['kiro-cli', 'acp'] },
  minimax: { name: 'MiniMax Code', command: ['mcode', 'acp'] },
  muse: { name: 'Muse Code', command: ['muse', 'acp'], variables: { MUSE_EXPERIMENTAL_ACP: 'on' } },
  pi: { name: 'Pi', command: ['pi-acp'] },
  poolside: { name: 'Poolside', command: ['pool', 'acp'] },
  qoder: { name: 'Qoder CLI', command: ['qodercli', '--acp'] },
  qwen: { name: 'Qwen Code', command: ['qwen', '--acp'] },
  sigit: { name: 'siGit Code', command: ['sigit', '--acp'] },
  stakpak: { name: 'Stakpak', command: ['stakpak', 'acp'] },
  vibe: { name: 'Mistral Vibe', command: ['vibe-acp'] },
}

export function presetNamed(name: string): AcpPreset | undefined {
  return Object.hasOwn(ACP_PRESETS, name) ? ACP_PRESETS[name] : undefined
}
