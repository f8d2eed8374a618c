import { z } from 'zod'

/** `name` is what the engine is told, and `label` what the user sees. `selection` is the milestone and labels that it was listed under. */
export const chosenIssuesSchema = z.array(
  z.object({ name: z.string(), label: z.string(), selection: z.string().optional() }),
)
export type ChosenIssue = z.infer<typeof chosenIssuesSchema>[number]

export function namesOf(issues: ChosenIssue[] = []): string[] {
  return issues.map(({ name }) => name)
}

/** The milestone or labels by which every one of several issues was chosen. */
export function sharedSelection([first, ...others]: ChosenIssue[] = []): string | undefined {
  const isShared =
    others.length > 0 && others.every(({ selection }) => selection === first?.selection)
  return isShared ? first?.selection : undefined
}
