import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import { strictSchema } from '../headless/answer'
import { builtInCli } from '../headless/cli'
import { readUsersConfig, toml } from './config'
import { execDriver } from './exec'
import { NO_RULES, sandboxArguments } from './sandbox'
import { codexCost } from './transcript'

/** Codex speaks the Agent Client Protocol only through another package. In this mode, nobody could answer a request for approval. */
const EXEC = ['exec', '--json', '--config=approval_policy="never"']

export const codex = builtInCli({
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
  isSandboxed: true,
  cannotOpenPorts: true,
  resumesAnywhere: true,
  settingsPaths: ['.codex'],
  cost: codexCost,
  driver: execDriver,

  async isLoggedIn(probe, environment) {
    if (environment.CODEX_API_KEY) return true
    const { ok, stdout, stderr } = await probe('login', 'status')
    if (ok) return true
    // Codex also reports "not logged in" when it is set to a provider that needs no login.
    if (/^\s*model_provider\s*=/m.test(readUsersConfig(environment)) || environment.OPENAI_API_KEY)
      return null
    return /not logged in/i.test(stdout + stderr) ? false : null
  },

  turn(request) {
    const { prompt, model, conversation, confinement } = request
    return {
      args: [
        ...EXEC,
        ...sandboxArguments(request),
        ...(model ? [`--model=${model}`] : []),
        ...(conversation ? ['resume', conversation] : []),
        '-',
      ],
      variables: { ...confinement?.boundary.variables, ...confinement?.variables },
      input: prompt,
    }
  },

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
