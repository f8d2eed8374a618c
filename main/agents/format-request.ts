import type { Question } from '#contract/dialog'

/** An agent's questions as plain text, each with its options. */
export function formatQuestions(questions: Pick<Question, 'question' | 'options'>[]): string {
  const blocks = questions.map(({ question, options }) =>
    [question, ...options.map(({ label, description }) => `- ${label}: ${description}`)].join('\n'),
  )
  return blocks.join('\n\n')
}

/** A line for each input of a tool call. Undefined if one is nested too deeply to write. */
export function formatInputs(inputs: [key: string, value: unknown][]): string[] | undefined {
  try {
    return inputs.map(
      ([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
    )
  } catch {
    // `JSON.parse` accepts deeper nesting than `JSON.stringify` can write.
    return undefined
  }
}
