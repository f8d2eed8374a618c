import { z } from 'zod'

/** `name` is what the engine is told, and `label` what the user sees. */
export const chosenIssuesSchema = z.array(z.object({ name: z.string(), label: z.string() }))
export type ChosenIssue = z.infer<typeof chosenIssuesSchema>[number]

export function namesOf(issues: ChosenIssue[] = []): string[] {
  return issues.map(({ name }) => name)
}
