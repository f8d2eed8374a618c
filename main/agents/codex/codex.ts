import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import { unlessMissing } from '../../system/files'
import type { Access } from '../headless/access'
import { strictSchema } from '../headless/answer'
import { headlessCli } from '../headless/headless-agent'
import { codexEvents } from './events'
import { codexCost, codexHome } from './transcript'

/** Codex must not ask for approval, because nobody could answer in a headless run. */
const EXEC = ['exec', '--json', '--config=approval_policy="never"']
/** A command that one of the user's rules allows would run outside the sandbox. */
const NO_RULES = '--ignore-rules'

/** A JSON string is a TOML string too. */
const toml = (text: string) => JSON.stringify(text)

export const codex = headlessCli({
  id: 'codex',
  name: 'Codex',
  npmPackage: '@openai/codex',
  howToLogIn: msg('login.codex'),
  slashCommands: {
    file: 'skills/wavedeck-*/SKILL.md',
    invocation: '$wavedeck-*',
    signs: [],
    fields: ['name', 'description'],
    ccSpecFile: 'prompts/cc-spec-*.md',
    caveat: msg('toolNote.codex'),
  },
  reportsRunningTotal: true,
  cost: codexCost,
  reader: () => codexEvents,

  async isLoggedIn(probe, environment) {
    if (environment.CODEX_API_KEY) return true
    const { ok, stdout, stderr } = await probe('login', 'status')
    if (ok) return true
    // Codex also reports "not logged in" when it is set to a provider that needs no login.
    const home = codexHome(environment)
    const config = unlessMissing(() => fs.readFileSync(path.join(home, 'config.toml'), 'utf8'))
    if (/^\s*model_provider\s*=/m.test(config ?? '') || environment.OPENAI_API_KEY) return null
    return /not logged in/i.test(stdout + stderr) ? false : null
  },

  turn: ({ prompt, model, access, taskFile, conversation }) => ({
    args: [
      ...EXEC,
      ...sandboxArguments(access, taskFile),
      ...(model ? [`--model=${model}`] : []),
      ...(conversation ? ['resume', conversation] : []),
      '-',
    ],
    variables: {},
    input: prompt,
  }),

  verdict({ prompt, instructions, schema, model, folder }) {
    const schemaFile = path.join(folder, 'schema.json')
    fs.writeFileSync(schemaFile, JSON.stringify(strictSchema(schema)))
    return {
      args: [
        ...EXEC,
        '--sandbox=read-only',
        NO_RULES,
        '--ephemeral',
        '--skip-git-repo-check',
        `--output-schema=${schemaFile}`,
        `--config=developer_instructions=${toml(instructions)}`,
        ...(model ? [`--model=${model}`] : []),
        '-',
      ],
      variables: {},
      input: prompt,
    }
  },
})

function sandboxArguments({ unrestricted, edit }: Access, taskFile: string): string[] {
  if (unrestricted) return ['--sandbox=danger-full-access']
  if (edit) return ['--sandbox=workspace-write']
  // The sandbox can open a folder for writing, but not one file. Git ignores this one.
  const filesystem = `{":root"="read",${toml(path.dirname(taskFile))}="write"}`
  return [
    NO_RULES,
    '--config=default_permissions="wavedeck-read-only"',
    `--config=permissions.wavedeck-read-only.filesystem=${filesystem}`,
  ]
}
