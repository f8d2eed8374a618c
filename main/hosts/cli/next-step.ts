import type { ChangeOverview } from '../../workflow/overview'

/** The command for a change's next step, as the arguments of `wavedeck`. */
export function nextCommand({ next, name }: Pick<ChangeOverview, 'next' | 'name'>): string[] {
  switch (next) {
    // The proposal is written by hand, and the next command takes it as done.
    case 'specify':
    case 'clarify':
      return ['clarify', name]
    case 'finish_plan':
      return ['apply', name, '--dry-run']
    case 'await_draft':
    case 'review_draft':
      return ['draft', 'show', name]
    default:
      return [next, name]
  }
}
