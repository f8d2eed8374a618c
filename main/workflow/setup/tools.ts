import { msg } from '#contract/message'
import { BUILT_IN_AGENTS } from '../../agents/built-in'
import type { SlashCommandFormat } from '../../agents/installation'
import { quote } from '../../specs/findings'
import { badInput } from '../../system/problem'

/** A program that can be given Wavedeck's slash commands. */
export interface Tool extends SlashCommandFormat {
  id: string
  name: string
}

const WINDSURF = {
  file: '.windsurf/workflows/wavedeck-*.md',
  invocation: '/wavedeck-*',
  fields: ['description'],
} satisfies Partial<Tool>

export const TOOLS: Tool[] = [
  ...Object.values(BUILT_IN_AGENTS).flatMap(({ id, name, slashCommands }) =>
    slashCommands ? { id, name, ...slashCommands } : [],
  ),
  {
    id: 'qwen',
    name: 'Qwen Code',
    file: '.qwen/commands/wavedeck/*.md',
    invocation: '/wavedeck:*',
    signs: ['.qwen'],
    fields: ['description'],
    placeholder: '{{args}}',
    ccSpecFile: '.qwen/commands/cc-spec/*.toml',
  },
  {
    id: 'cursor',
    name: 'Cursor',
    file: '.cursor/commands/wavedeck-*.md',
    invocation: '/wavedeck-*',
    signs: ['.cursor'],
    fields: [],
    ccSpecFile: '.cursor/commands/cc-spec-*.md',
    caveat: msg('toolNote.cursor'),
  },
  {
    id: 'copilot',
    name: 'GitHub Copilot',
    file: '.github/prompts/wavedeck-*.prompt.md',
    invocation: '/wavedeck-*',
    signs: ['.github/prompts', '.github/copilot-instructions.md'],
    fields: ['description', 'argument-hint'],
    fixedFields: { agent: 'agent' },
    ccSpecFile: '.github/prompts/cc-spec-*.md',
  },
  {
    ...WINDSURF,
    id: 'windsurf',
    name: 'Windsurf',
    signs: ['.windsurf'],
    ccSpecFile: '.windsurf/workflows/cc-spec-*.md',
  },
  {
    ...WINDSURF,
    id: 'codeium',
    name: 'Codeium',
    signs: ['.codeium'],
    ccSpecFile: '.codeium/commands/cc-spec-*.md',
    caveat: msg('toolNote.codeium'),
  },
  {
    id: 'auggie',
    name: 'Auggie',
    file: '.augment/commands/wavedeck-*.md',
    invocation: '/wavedeck-*',
    signs: ['.augment', '.auggie'],
    fields: ['description', 'argument-hint'],
    placeholder: '$ARGUMENTS',
    ccSpecFile: '.auggie/commands/cc-spec/*.md',
  },
  {
    id: 'continue',
    name: 'Continue',
    file: '.continue/prompts/wavedeck-*.md',
    invocation: '/wavedeck-*',
    signs: ['.continue'],
    fields: ['name', 'description'],
    fixedFields: { invokable: true },
    ccSpecFile: '.continue/commands/cc-spec-*.md',
  },
  {
    id: 'devin',
    name: 'Devin',
    file: '.devin/skills/wavedeck-*/SKILL.md',
    invocation: '/wavedeck-*',
    signs: ['.devin'],
    fields: ['name', 'description'],
    fixedFields: { triggers: ['user'] },
    ccSpecFile: '.devin/commands/cc-spec/*.md',
  },
  {
    id: 'kilo',
    name: 'Kilo Code',
    file: '.kilo/commands/wavedeck-*.md',
    invocation: '/wavedeck-*',
    signs: ['.kilo', '.kilocode'],
    fields: ['description'],
    ccSpecFile: '.kilo/commands/cc-spec-*.md',
  },
  {
    id: 'amazonq',
    name: 'Amazon Q',
    file: '.amazonq/prompts/wavedeck-*.md',
    invocation: '@wavedeck-*',
    signs: ['.amazonq'],
    fields: [],
    ccSpecFile: '.amazonq/prompts/cc-spec-*.md',
    caveat: msg('toolNote.amazonQ'),
  },
  {
    id: 'tabnine',
    name: 'Tabnine',
    file: '.tabnine/agent/commands/wavedeck/*.toml',
    invocation: '/wavedeck:*',
    signs: ['.tabnine'],
    fields: ['description'],
    placeholder: '{{args}}',
    ccSpecFile: '.tabnine/commands/cc-spec/*.md',
    caveat: msg('toolNote.tabnine'),
  },
  {
    id: 'aider',
    name: 'Aider',
    file: '.aider/commands/wavedeck-*.md',
    invocation: '/read-only .aider/commands/wavedeck-*.md',
    signs: ['.aider'],
    fields: [],
    ccSpecFile: '.aider/commands/cc-spec-*.md',
    caveat: msg('toolNote.aider'),
  },
  {
    id: 'replit',
    name: 'Replit',
    file: '.agents/skills/wavedeck-*/SKILL.md',
    invocation: 'Use the wavedeck-* skill',
    signs: ['.replit'],
    fields: ['name', 'description'],
    ccSpecFile: '.replit/commands/cc-spec-*.md',
    caveat: msg('toolNote.replit'),
  },
  {
    id: 'cody',
    name: 'Cody',
    file: '.cody/commands/wavedeck/*.md',
    invocation: '@.cody/commands/wavedeck/*.md',
    signs: ['.cody'],
    fields: [],
    ccSpecFile: '.cody/commands/cc-spec/*.md',
    caveat: msg('toolNote.cody'),
  },
  {
    id: 'supermaven',
    name: 'Supermaven',
    file: '.supermaven/commands/wavedeck-*.md',
    invocation: 'Follow .supermaven/commands/wavedeck-*.md',
    signs: ['.supermaven'],
    fields: [],
    ccSpecFile: '.supermaven/commands/cc-spec-*.md',
    caveat: msg('toolNote.supermaven'),
  },
]

const OTHER_NAMES: Record<string, string> = { augment: 'auggie', kilocode: 'kilo' }

const lettersOf = (name: string) => name.toLowerCase().replace(/[\s_-]/g, '')

/** By its id or its name, in any letter case. */
export function findTool(asked: string): Tool | undefined {
  const letters = lettersOf(asked)
  const id = OTHER_NAMES[letters] ?? letters
  return TOOLS.find((tool) => tool.id === id || lettersOf(tool.name) === letters)
}

/** Each tool once. An unknown name is refused. */
export function toolsNamed(names: string[]): Tool[] {
  const tools = names.map((name) => {
    const tool = findTool(name)
    if (tool) return tool
    throw badInput({
      message: msg('setup.unknownTool', { name: quote(name) }),
      remedy: msg('setup.unknownTool.remedy', { tools: TOOLS.map(({ id }) => id) }),
    })
  })
  return [...new Set(tools)]
}

/** Such a tool's files are written only when the user names it, and never because a repository does. */
export function livesOutsideProject(tool: Tool): boolean {
  return tool.id === 'codex'
}
