import path from 'node:path'
import { ACP_PRESETS, presetNamed, type AcpPreset } from '#contract/acp-presets'
import { msg } from '#contract/message'
import { findProgram } from '../../system/environment'
import { environmentError, explained } from '../../system/problem'
import { checkCommand, commandMissing } from '../custom-agent'
import type { HeadlessCli } from '../headless/cli'
import type { Dialect } from './dialect'
import { needsOf } from './needs'

/** The protocol's library is large, so it is loaded only for an agent that needs it. */
export function acpDriver(dialect: Dialect = {}): HeadlessCli['driver'] {
  return async (site) => new (await import('./driver')).AcpDriver(site, dialect)
}

/** One with a preset's name or program needs the same of the sandbox. */
export function customAcpAgent(name: string, command: string[]): HeadlessCli {
  const program = path.basename(command[0] ?? '')
  const [sameProgram] =
    Object.entries(ACP_PRESETS).find(([, preset]) => preset.command[0] === program) ?? []
  const needs = needsOf(presetNamed(name) ? name : sameProgram)
  return { ...acpAgent({ name, command }, { isCustom: true }), needs }
}

/** An agent of which nothing is known but its command. */
export function acpAgent(
  { name, command: [program = '', ...args], variables = {} }: AcpPreset,
  { isCustom = false } = {},
): HeadlessCli {
  const find: HeadlessCli['find'] = (environment, cwd) => {
    const file = findProgram(program, environment, cwd)
    if (file) return file
    throw isCustom
      ? commandMissing(name, program)
      : environmentError(explained('acp.notInstalled', { agent: name, program }))
  }
  return {
    name,
    howToLogIn: msg('login.acp', { agent: name }),
    settingsPaths: isCustom ? [] : [`.${program.replace(/-.*/, '')}`],
    find,
    async check(environment, cwd) {
      if (isCustom) await checkCommand(name, program, environment, cwd)
      else find(environment, cwd)
    },
    driver: acpDriver({ asksForFolders: path.basename(program) === 'kilo' }),
    turn: ({ prompt, model, access, conversation }) => ({
      ...{ args, variables, input: prompt },
      session: { conversation, model, isReadOnly: !access.edit },
    }),
    verdict: ({ prompt, instructions, model, readable }) => ({
      ...{ args, variables, input: `${instructions}\n\n${prompt}` },
      session: { model, isReadOnly: true, folders: readable },
    }),
  }
}
