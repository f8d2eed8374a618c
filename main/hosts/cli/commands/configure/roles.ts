import { Option } from '@commander-js/extra-typings'
import { clearSessionRoles, initRoles, setRoles } from '../../../../agents/roles/edit'
import {
  resolveRoles,
  skippedRoles,
  type ResolvedRoles,
  type RolesPlace,
} from '../../../../agents/roles/resolve'
import {
  parseAssignment,
  readRoles,
  ROLE_NAMES,
  type RoleName,
} from '../../../../agents/roles/roles'
import { findProject } from '../../../../engine/find-project'
import { readConfig } from '../../../../specs/config'
import { projectPath } from '../../../../specs/paths'
import { userEnvironment } from '../../../../system/environment'
import { plainText } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { print, printJson, printProblems, printTable, printToStderr } from '../../output'
import { refuseAgents } from '../../refuse-agents'

const command = new CliCommand()
  .summary('choose who executes, reviews and designs')
  .description('choose which agent executes, reviews, documents, designs and tests')
  .examples({
    'roles show': 'see who does what',
    'roles set executor=codex': 'for you alone, in this project',
    'roles clear': 'undo that',
    'roles init': 'start a file for the whole team',
  })

command
  .command('show', { isDefault: true })
  .description('show the roles in force, where they come from, and the files that were skipped')
  .addOption(jsonOption)
  .action(async (options) => void showRoles(await findPlace(), options))

command
  .command('set')
  .description('set roles in the session file, which Git ignores')
  .argument('<role=agent...>', 'such as executor=codex designer=claude,gemini')
  .option('--project', "set them in the project's file instead")
  .addOption(new Option('--system', 'set them in your file for all projects').conflicts('project'))
  .addOption(jsonOption)
  .action(async (assignments, options) => {
    const place = await findPlaceToEdit()
    const entries = assignments.map(parseAssignment)
    const isTesterNamed = entries.some(([role]) => role === 'tester')
    const changes = {
      ...(isTesterNamed && { tester: undefined }),
      ...readRoles(entries, place.config),
    }
    const scope = options.system ? 'system' : options.project ? 'project' : 'session'
    const file = setRoles(place, scope, changes)
    const name = projectPath(place.root, file)
    const { source } = showRoles(place, options, { said: `Saved ${name}.`, fields: { file } })
    if (source !== `${scope}:${file}`)
      printToStderr(`${name} has no effect here while the file above comes before it.`)
  })

command
  .command('clear')
  .description('delete the session file')
  .addOption(jsonOption)
  .action(async (options) => {
    const place = await findPlaceToEdit()
    const fields = clearSessionRoles(place)
    const name = projectPath(place.root, fields.file)
    const said = fields.removed ? `Deleted ${name}.` : `There is no ${name}.`
    showRoles(place, options, { said, fields })
  })

command
  .command('init')
  .description("create the project's file, .autoflow/roles.json")
  .addOption(jsonOption)
  .action(async (options) => {
    const place = await findPlaceToEdit()
    const fields = initRoles(place)
    const name = projectPath(place.root, fields.file)
    const said = fields.created ? `Created ${name}.` : `${name} exists, and was left as it is.`
    showRoles(place, options, { said, fields })
  })

export default command

async function findPlace(): Promise<RolesPlace> {
  const root = await findProject(process.cwd())
  return { root, environment: userEnvironment(), config: readConfig(root) }
}

function findPlaceToEdit(): Promise<RolesPlace> {
  refuseAgents('change the roles')
  return findPlace()
}

/** Every command ends by showing the roles that are now in force. */
function showRoles(
  { root, environment, config }: RolesPlace,
  options: { json?: boolean },
  done?: { said: string; fields: object },
): ResolvedRoles {
  const resolved = resolveRoles(root, environment, config)
  const { source, roles, skipped } = resolved
  if (options.json) {
    printJson({ source, roles, skipped, ...done?.fields })
    return resolved
  }
  if (done) print(`${plainText(done.said)}\n`)
  const agentsOf = (role: RoleName) =>
    plainText([roles[role] ?? 'each task’s own'].flat().join(', '))
  printTable(
    ['Role', 'Agent'],
    ROLE_NAMES.map((role) => [role, agentsOf(role)]),
  )
  const origin = source === 'default' ? 'agents.default, since no roles file is in force' : source
  print(`\nFrom ${plainText(origin)}`)
  printProblems(skippedRoles(resolved), 'warning')
  return resolved
}
