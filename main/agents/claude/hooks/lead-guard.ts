import { QUESTION_TOOL } from '../dialog'
import type { HookOf } from './hook-payload'

export const MCP_SERVER = 'wavedeck'

/** The only tools that a lead gets. A deny list would miss any tool that a later Claude Code adds. */
export const LEAD_TOOLS = ['Read', 'Grep', 'Glob', 'WebFetch', 'WebSearch', 'Agent', QUESTION_TOOL]

const DENIAL = {
  permissionDecision: 'deny',
  permissionDecisionReason: `You are the lead, and may only read. Send every edit and command to the executor, with the tool mcp__${MCP_SERVER}__file_op.`,
}

/** Denies whatever is not known to only read, for subagents too. A hook that cannot be read is denied as well. */
export function guardLead(hook: HookOf<'PreToolUse'> | undefined): object | undefined {
  if (!hook) return DENIAL
  const { tool_name: tool, tool_input: input } = hook
  if (tool.startsWith(`mcp__${MCP_SERVER}__`) || tool === 'ToolSearch') return undefined
  // A subagent with a worktree of its own would create a branch.
  return LEAD_TOOLS.includes(tool) && !input.isolation ? undefined : DENIAL
}
