import { ACP_PRESETS } from '#contract/acp-presets'
import { msg } from '#contract/message'
import { acpAgent, acpDriver } from '../acp/acp-agent'
import { READ_ONLY, type Access } from '../headless/access'
import type { HeadlessCli } from '../headless/cli'
import { shellOnPath } from '../headless/shell-on-path'

const SETTINGS_FOLDER = '.qwen'
const SHELL = 'run_shell_command'

export const qwen: HeadlessCli = {
  ...acpAgent(ACP_PRESETS.qwen ?? { name: 'Qwen Code', command: ['qwen'] }),
  howToLogIn: msg('login.qwen'),
  isSandboxed: true,
  settingsPaths: [SETTINGS_FOLDER],
  guardedPaths: ['.env'],
  driver: acpDriver({
    boilerplate:
      /^(Command: .*|Directory: .*|\w+: \((none|empty)\)|Exit Code: 0|Process Group PGID: .*)(\n|$)/gm,
    refusal: /permission was declined|is denied|not found in registry/,
  }),

  turn(request) {
    const { prompt, model, access, confinement, conversation } = request
    return {
      args: [...argumentsFor(access, model), ...(confinement ? [`--allowed-tools=${SHELL}`] : [])],
      variables: confinement
        ? {
            ...shellOnPath(request, confinement, { settingsFolder: SETTINGS_FOLDER }),
            QWEN_SANDBOX: 'false',
          }
        : {},
      input: prompt,
      session: { conversation },
    }
  },

  verdict: ({ prompt, instructions, model, readable }) => ({
    args: [
      ...argumentsFor(READ_ONLY, model),
      ...readable.map((folder) => `--include-directories=${folder}`),
    ],
    variables: {},
    input: `${instructions}\n\n${prompt}`,
  }),
}

/** In its default mode it asks for every edit, and Wavedeck's rules answer. Leaving plan mode would change that. */
function argumentsFor({ unrestricted, hasEditor, hasShell }: Access, model: string | null) {
  const excluded = [
    'exit_plan_mode',
    ...(hasEditor ? [] : ['agent']),
    ...(hasShell ? [] : [SHELL, 'monitor']),
  ]
  return [
    '--acp',
    `--approval-mode=${unrestricted ? 'yolo' : 'default'}`,
    `--exclude-tools=${excluded.join(',')}`,
    ...(model ? [`--model=${model}`] : []),
  ]
}
