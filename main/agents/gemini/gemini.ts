import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import { unlessMissing } from '../../system/files'
import { fenced } from '../../system/text'
import { acpDriver } from '../acp/acp-agent'
import { READ_ONLY } from '../headless/access'
import { builtInCli, type TurnRequest } from '../headless/cli'
import type { Confinement } from '../headless/confinement'
import { shellOnPath } from '../headless/shell-on-path'
import { renderPolicy } from './policy'
import { geminiCost } from './transcript'
import { isLoggedIn, usersPolicies } from './user-settings'

/** Gemini CLI refuses to run in an untrusted folder, and every new worktree is untrusted. */
const ACP = ['--acp', '--skip-trust']
const SETTINGS_FOLDER = '.gemini'

export const gemini = builtInCli({
  id: 'gemini',
  name: 'Gemini CLI',
  npmPackage: '@google/gemini-cli',
  howToLogIn: msg('login.gemini'),
  slashCommands: {
    file: '.gemini/commands/wavedeck/*.toml',
    invocation: '/wavedeck:*',
    signs: ['.gemini'],
    fields: ['description'],
    placeholder: '{{args}}',
    ccSpecFile: '.gemini/commands/cc-spec/*.toml',
  },
  isSandboxed: true,
  settingsPaths: [SETTINGS_FOLDER],
  guardedPaths: ['.env'],
  cost: geminiCost,
  driver: acpDriver({ titleIsCommand: true, refusal: /denied by policy|Path not in workspace/ }),
  isLoggedIn: (_probe, environment, cwd) => Promise.resolve(isLoggedIn(environment, cwd)),

  turn(request) {
    const { prompt, model, access, confinement, cwd, taskFile, conversation } = request
    const copies = copyPrivateFiles(request)
    const policy = renderPolicy(
      access,
      [taskFile, path.relative(cwd, taskFile)],
      confinement !== undefined,
    )
    return {
      args: [
        ...ACP,
        // By default it asks for every edit, and Wavedeck's rules answer.
        `--approval-mode=${access.unrestricted ? 'yolo' : 'default'}`,
        ...policyArguments(policy, request),
        `--include-directories=${copies}`,
        ...(model ? [`--model=${model}`] : []),
      ],
      variables: confinement ? sandboxVariables(request, confinement) : {},
      input: `${prompt}\n\n${describeTaskFile(taskFile, copies)}`,
      session: { conversation },
    }
  },

  verdict: (request) => ({
    args: [
      ...ACP,
      '--approval-mode=default',
      ...policyArguments(renderPolicy(READ_ONLY, []), request),
      ...request.readable.map((folder) => `--include-directories=${folder}`),
      ...(request.model ? [`--model=${request.model}`] : []),
    ],
    variables: {},
    input: `${request.instructions}\n\n${request.prompt}`,
  }),
})

function sandboxVariables(request: TurnRequest, confinement: Confinement) {
  return {
    ...shellOnPath(request, confinement, {
      settingsFolder: SETTINGS_FOLDER,
      // Its hooks and MCP servers may start through `bash` too. Either of these signs marks the shell tool.
      isCommand: (script) =>
        `{ [ -n "$GEMINI_CLI_IN_SHELL" ] || [ "\${${script}#shopt -u }" != "$${script}" ]; }`,
    }),
    // Its own sandbox would start it again, in a container that has no such shell.
    GEMINI_SANDBOX: 'false',
    // Wavedeck itself may have been started by that tool.
    GEMINI_CLI_IN_SHELL: '',
  }
}

/** The flag replaces the user's own policies, so those are named again. */
function policyArguments(
  policy: string,
  { folder, environment }: Pick<TurnRequest, 'folder' | 'environment'>,
): string[] {
  const file = path.join(folder, 'gemini-policy.toml')
  fs.writeFileSync(file, policy)
  return [...usersPolicies(environment), file].map((each) => `--policy=${each}`)
}

/** It edits a file that Git ignores, but will not read one, and no flag changes that. */
function copyPrivateFiles({ taskFile, folder }: TurnRequest): string {
  const copies = path.join(folder, 'gemini-copies')
  fs.rmSync(copies, { recursive: true, force: true })
  fs.cpSync(path.dirname(taskFile), copies, {
    recursive: true,
    filter: (file) =>
      file !== taskFile &&
      path.basename(file) !== '.gitignore' &&
      !fs.lstatSync(file).isSymbolicLink(),
  })
  return copies
}

function describeTaskFile(taskFile: string, copies: string): string {
  const isFile = unlessMissing(() => fs.lstatSync(taskFile))?.isFile()
  return [
    `Your tools can edit ${taskFile}, but cannot read its folder. The other files of that folder are copied to ${copies}. The task file now reads:`,
    fenced(isFile ? fs.readFileSync(taskFile, 'utf8') : ''),
  ].join('\n\n')
}
