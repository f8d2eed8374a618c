import type { AgentCli } from '../agent-cli'
import { ClaudeCode } from './claude-code'
import { claudeCli } from './installation'

export const claude: AgentCli = {
  ...claudeCli,
  isRequired: true,
  slashCommands: {
    file: '.claude/commands/wavedeck/*.md',
    invocation: '/wavedeck:*',
    signs: ['.claude'],
    fields: ['description', 'argument-hint'],
    // A task's agent finds these files too, and must not start a run or an archive by itself.
    fixedFields: { 'disable-model-invocation': true },
    placeholder: '$ARGUMENTS',
    ccSpecFile: '.claude/commands/cc-spec/*.md',
  },
  createAdapter: (hooks) => new ClaudeCode(hooks),
}
