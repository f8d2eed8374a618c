import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import type { Params, Result } from '#contract/requests'
import type { Checkout } from '../../git/core'
import type { Config } from '../../specs/config'
import { quote } from '../../specs/findings'
import { SPEC_FOLDER } from '../../specs/paths'
import type { Patch } from '../../specs/yaml/patch'
import { badInput } from '../../system/problem'
import { remark, writeCommands } from './command-files'
import {
  enabledNames,
  enabling,
  patchConfig,
  readWrittenKeys,
  type WrittenKeys,
} from './config-file'
import { writeTemplates } from './template-files'
import { findTool, livesOutsideProject, toolsNamed, type Tool } from './tools'

/** Brings what `init` wrote up to this release. Tools that are added get their commands, whatever the target. */
export function applyUpdate(
  project: Checkout,
  config: Config,
  { target, addTools, templates, force }: Omit<Params<'update.apply'>, 'project'>,
): Result<'update.apply'> {
  const root = project.folder
  const added = toolsNamed(addTools)
  if (!fs.existsSync(path.join(root, SPEC_FOLDER)))
    throw badInput({ message: msg('setup.notDone'), remedy: msg('setup.notDone.remedy') })
  const covers = (part: typeof target) => target === part || target === 'all'
  const written = readWrittenKeys(root)

  // With no list, Claude Code is implied, and must not drop out when the first one is written.
  const isImplied = written.agents.enabled === undefined && enabledNames(written).length === 0
  const implied = isImplied ? ['claude'] : []
  const names = [...implied, ...enabledNames(written)]
  const enabled = enabling(written, added.length > 0 ? toolsNamed([...implied, ...addTools]) : [])
  const subagent = covers('subagent') ? missingSubagentKeys(written, config) : undefined
  const files = enabled || subagent ? [patchConfig(root, { agents: { enabled }, subagent })] : []
  if (templates) files.push(...writeTemplates(root, config.language ?? 'en', force))

  const { tools, warnings } = toolsToRefresh(covers('commands') ? names : [], added)
  const commands = writeCommands(project, tools, 'refresh')
  return { files: [...files, ...commands.files], warnings: [...warnings, ...commands.warnings] }
}

/** Each gets the value that was in force without it. */
function missingSubagentKeys({ subagent }: WrittenKeys, config: Config): Patch {
  const unlessWritten = <T>(present: unknown, value: T) =>
    present === undefined ? value : undefined
  return {
    max_concurrent: unlessWritten(subagent.max_concurrent, config.maxConcurrent),
    schedule: unlessWritten(subagent.schedule, config.schedule),
    common: {
      permissionMode: unlessWritten(subagent.common.permissionMode, config.common.permissionMode),
    },
  }
}

function toolsToRefresh(names: string[], added: Tool[]): { tools: Tool[]; warnings: Problem[] } {
  const tools = new Set(added)
  const warnings: Problem[] = []
  for (const name of names) {
    const tool = findTool(name)
    if (!tool) {
      warnings.push(remark(msg('setup.unknownEnabledTool', { name: quote(name) })))
    } else if (livesOutsideProject(tool) && !tools.has(tool)) {
      const message = msg('setup.commandsLeftAlone', { tool: tool.name })
      warnings.push(remark(message, msg('setup.commandsLeftAlone.remedy', { tool: tool.id })))
    } else {
      tools.add(tool)
    }
  }
  return { tools: [...tools], warnings }
}
