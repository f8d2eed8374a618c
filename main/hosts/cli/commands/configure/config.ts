import { parse } from 'yaml'
import { z } from 'zod'
import { settingValueSchema, type Setting, type SettingValue } from '#contract/requests/settings'
import { readConfig } from '../../../../specs/config'
import { findKey, listSettings } from '../../../../specs/config/settings'
import { quote } from '../../../../specs/findings'
import { badInput } from '../../../../system/problem'
import { oneLine, plainText } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { repeated } from '../../options'
import { paint, printProblems, report } from '../../output'
import { refuseAgents } from '../../refuse-agents'
import { openProject } from '../../session'

export default new CliCommand()
  .summary('read or set the configuration')
  .description("read or set this project's configuration")
  .examples({
    'config -g gate.max_rounds': 'print one value',
    'config -s subagent.max_concurrent=3': 'set one',
  })
  .option('-g, --get <key>', 'print one value')
  .option('-s, --set <key=value>', 'set one; an empty value goes back to the default', repeated)
  .option('-l, --list', 'print every value (the default)')
  .addOption(jsonOption)
  .action(async (options) => {
    const { project: root, ask } = await openProject()
    const values = Object.fromEntries(options.set?.map(parseAssignment) ?? [])
    if (Object.keys(values).some((key) => /^(gate|scoring|supervisor)\./.test(key)))
      refuseAgents('change the gate')
    if (options.set) await ask('config.set', { values })
    printProblems(readConfig(root).warnings, 'warning')

    const all = listSettings(root)
    const wanted = options.get === undefined ? undefined : findKey(options.get).path.join('.')
    const exact = all.find(({ key }) => key === wanted)
    if (exact) return report(options, exact.value, plainText(show(exact.value)))
    const shown = all.filter(({ key }) =>
      wanted ? key.startsWith(`${wanted}.`) : !options.set || key in values,
    )
    report(
      options,
      Object.fromEntries(shown.map(({ key, value }) => [key, value])),
      ...shown.map(describe),
    )
  })

function parseAssignment(assignment: string): [string, SettingValue | null] {
  const [, key, text] = /^([^=]+)=(.*)$/s.exec(assignment) ?? []
  if (key === undefined || text === undefined)
    throw badInput({
      message: `${quote(assignment)} sets nothing.`,
      remedy: 'Write key=value, as in gate.max_rounds=5.',
    })
  const { path, schema } = findKey(key.trim())
  const value = text === '' ? null : schema instanceof z.ZodString ? text : typed(text)
  return [path.join('.'), value]
}

/** A number, true or false, or a list in brackets. Anything else is the text itself. */
function typed(text: string): SettingValue {
  try {
    const value: unknown = parse(text)
    const plain = Array.isArray(value) ? value.map(String) : value
    return typeof plain === 'string' ? text : (settingValueSchema.safeParse(plain).data ?? text)
  } catch {
    return text
  }
}

function show(value: Setting['value']): string {
  return Array.isArray(value) ? JSON.stringify(value) : String(value ?? '')
}

function describe({ key, value, isSet }: Setting): string {
  const line = oneLine(`${key}=${show(value)}`, Infinity)
  return isSet ? line : paint.dim(line)
}
