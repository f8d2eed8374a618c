import { Option } from 'commander'
import {
  clearSessionRoles,
  initRoles,
  setRoles,
  type RolesPlace,
} from '../../../../agents/roles/edit'
import { resolveRoles, skippedRoles, type ResolvedRoles } from '../../../../agents/roles/resolve'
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
import type { CliCommand } from '../../cli-command'
import { EXIT, print, printToStderr, printJson, printProblems } from '../../output'
import { refuseAgents } from '../../refuse-agents'
import { printTable } from '../../table'

export function declare(command: CliCommand): void {
  command
    .summary('choose who executes, reviews and designs')
    .description('choose which agent executes, reviews, documents and designs')
    .examples({
      'roles show': 'see who does what',
      'roles set executor=codex': 'for you alone, in this project',
      'roles clear': 'undo that',
      'roles init': 'start a file for the whole team',
    })

  command
    .command('show', { isDefault: true })
    .description('show the roles in force, where they come from, and the files that were skipped')
    .json()
    .runs(show)

  command
    .command('set')
    .description('set roles in the session file, which Git ignores')
    .argument('<role=agent...>', 'such as executor=codex designer=claude,gemini')
    .option('--project', "set them in the project's file instead")
    .addOption(
      new Option('--system', 'set them in your file for all projects').conflicts('project'),
    )
    .json()
    .runs(set)

  command.command('clear').description('delete the session file').json().runs(clear)

  command
    .command('init')
    .description("create the project's file, .autoflow/roles.json")
    .json()
    .runs(init)
}

interface RolesOptions {
  project?: boolean
  system?: boolean
  json?: boolean
}

async function show(options: RolesOptions): Promise<number> {
  report(await findPlace(), options)
  return EXIT.done
}

async function set(assignments: string[], options: RolesOptions): Promise<number> {
  const place = await findPlaceToEdit()
  const changes = readRoles(assignments.map(parseAssignment), place.config)
  const scope = options.system ? 'system' : options.project ? 'project' : 'session'
  const file = setRoles(place, scope, changes)
  const name = projectPath(place.root, file)
  const { source } = report(place, options, { said: `Saved ${name}.`, fields: { file } })
  if (source !== `${scope}:${file}`)
    printToStderr(`${name} has no effect here while the file above comes before it.`)
  return EXIT.done
}

async function clear(options: RolesOptions): Promise<number> {
  const place = await findPlaceToEdit()
  const fields = clearSessionRoles(place)
  const name = projectPath(place.root, fields.file)
  const said = fields.removed ? `Deleted ${name}.` : `There is no ${name}.`
  report(place, options, { said, fields })
  return EXIT.done
}

async function init(options: RolesOptions): Promise<number> {
  const place = await findPlaceToEdit()
  const fields = initRoles(place)
  const name = projectPath(place.root, fields.file)
  const said = fields.created ? `Created ${name}.` : `${name} exists, and was left as it is.`
  report(place, options, { said, fields })
  return EXIT.done
}

async function findPlace(): Promise<RolesPlace> {
  const root = await findProject(process.cwd())
  return { root, environment: userEnvironment(), config: readConfig(root) }
}

function findPlaceToEdit(): Promise<RolesPlace> {
  refuseAgents('change the roles')
  return findPlace()
}

/** Every command ends by showing the roles that are now in force. */
function report(
  { root, environment, config }: RolesPlace,
  options: RolesOptions,
  done?: { said: string; fields: object },
): ResolvedRoles {
  const resolved = resolveRoles(root, environment, config)
  const { source, roles, skipped } = resolved
  if (options.json) {
    printJson({ source, roles, skipped, ...done?.fields })
    return resolved
  }
  if (done) print(`${plainText(done.said)}\n`)
  const agentsOf = (role: RoleName) => plainText([roles[role]].flat().join(', '))
  printTable(
    ['Role', 'Agent'],
    ROLE_NAMES.map((role) => [role, agentsOf(role)]),
  )
  const origin = source === 'default' ? 'agents.default, since no roles file is in force' : source
  print(`\nFrom ${plainText(origin)}`)
  printProblems(skippedRoles(resolved), 'warning')
  return resolved
}
