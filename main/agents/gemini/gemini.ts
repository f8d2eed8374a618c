import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import { unlessMissing } from '../../system/files'
import { fenced } from '../../system/text'
import { READ_ONLY, type Access } from '../headless/access'
import type { TurnRequest } from '../headless/cli'
import { headlessCli } from '../headless/headless-agent'
import { geminiEvents } from './events'
import { renderPolicy } from './policy'
import { sandboxVariables, SETTINGS_FOLDER } from './sandbox'
import { geminiCost } from './transcript'
import { isLoggedIn, usersPolicies } from './user-settings'

/** Gemini CLI refuses to run in an untrusted folder, and every new worktree is untrusted. */
const HEADLESS = ['--output-format=stream-json', '--skip-trust']

export const gemini = headlessCli({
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
  reportsRunningTotal: false,
  cost: geminiCost,
  reader: geminiEvents,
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
        ...HEADLESS,
        `--approval-mode=${approvalMode(access)}`,
        ...policyArguments(policy, request),
        `--include-directories=${copies}`,
        ...(model ? [`--model=${model}`] : []),
        ...(conversation ? [`--resume=${conversation}`] : []),
      ],
      variables: confinement ? sandboxVariables(request, confinement) : {},
      input: `${prompt}\n\n${describeTaskFile(taskFile, copies)}`,
    }
  },

  verdict: (request) => ({
    args: [
      ...HEADLESS,
      '--approval-mode=default',
      ...policyArguments(renderPolicy(READ_ONLY, []), request),
      ...request.readable.map((folder) => `--include-directories=${folder}`),
      ...(request.model ? [`--model=${request.model}`] : []),
    ],
    variables: {},
    input: `${request.instructions}\n\n${request.prompt}`,
  }),
})

/** Its own `plan` mode is not read-only: with nobody to ask, the model may leave it. */
function approvalMode({ unrestricted, edit }: Access): string {
  if (unrestricted) return 'yolo'
  return edit ? 'auto_edit' : 'default'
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
