import fs from 'node:fs'
import path from 'node:path'
import { msg, type Message } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { FileReport } from '#contract/workflow'
import { codexHome } from '../../agents/codex/config'
import type { Checkout } from '../../git/core'
import { projectPath } from '../../specs/paths'
import { COMMAND_NAMES, commandFileText, withFreshPrompt, type CommandName } from './command-text'
import { placeFile, removeFile, type Decision } from './place-file'
import { livesOutsideProject, type Tool } from './tools'

/** What happens to a file that exists: nothing, a rewrite of our marked text, or of all of it. */
type Mode = 'keep' | 'refresh' | 'replace'

export function writeCommands(
  project: Checkout,
  tools: Tool[],
  mode: Mode,
): { files: FileReport[]; warnings: Problem[] } {
  const oneForEachPath = new Map(tools.map((tool) => [tool.file, tool]))
  const files = [...oneForEachPath.values()].flatMap((tool) =>
    COMMAND_NAMES.map((name) => {
      const text = commandFileText(tool, name)
      return placeFile(project.folder, {
        file: path.join(baseFolder(project, tool), tool.file.replace('*', name)),
        text,
        isOutside: livesOutsideProject(tool),
        ifPresent: (current) =>
          mode === 'replace' ? { write: text, save: true } : decide(current, tool, name, mode),
      })
    }),
  )
  return { files, warnings: tools.flatMap((tool) => remarksOn(project, tool)) }
}

/** Deletes a tool's commands, unless a remaining tool shares them or the user has added to them. */
export function removeCommands(project: Checkout, tools: Tool[], remaining: Tool[]): FileReport[] {
  const shared = new Set(remaining.map(({ file }) => file))
  return tools
    .filter(({ file }) => !shared.has(file))
    .flatMap((tool) =>
      COMMAND_NAMES.flatMap((name) => {
        const file = path.join(baseFolder(project, tool), tool.file.replace('*', name))
        const isOurs = (text: string) =>
          withFreshPrompt(text.replaceAll('\r\n', '\n'), tool, name) === commandFileText(tool, name)
        return removeFile(project.folder, file, isOurs) ?? []
      }),
    )
}

export function remark(message: Message, remedy?: Message): Problem {
  return { code: 'bad_input', message, remedy }
}

function decide(current: string, tool: Tool, name: CommandName, mode: Mode): Decision {
  const fresh = withFreshPrompt(current, tool, name)
  if (fresh === undefined) return { keep: msg('setup.noMarkers') }
  if (mode === 'keep' && fresh !== current) return { keep: msg('setup.updateRefreshes') }
  return { write: fresh }
}

function baseFolder({ folder, environment }: Checkout, tool: Tool): string {
  return livesOutsideProject(tool) ? path.resolve(folder, codexHome(environment)) : folder
}

function remarksOn(project: Checkout, tool: Tool): Problem[] {
  const base = baseFolder(project, tool)
  const remarks = tool.caveat ? [remark(tool.caveat)] : []
  if (livesOutsideProject(tool)) {
    const folder = path.join(base, tool.file.slice(0, tool.file.indexOf('/')))
    remarks.push(remark(msg('setup.commandsOutside', { tool: tool.name, folder })))
  }
  const older = path.join(base, tool.ccSpecFile)
  const hasOlder = COMMAND_NAMES.some((name) =>
    fs.existsSync(path.join(base, tool.ccSpecFile.replace('*', name))),
  )
  if (hasOlder) {
    const message = msg('setup.ccSpecCommandsKept', { folder: projectPath(project.folder, older) })
    remarks.push(remark(message, msg('setup.ccSpecCommandsKept.remedy')))
  }
  return remarks
}
