import type { Problem } from '#contract/problem'
import { explained, ProblemError } from '../../../system/problem'
import { Findings } from '../../findings'
import { lineEndOf } from '../../splice'
import { isChinese } from '../markdown/inline'
import type { Plan } from '../model'
import { parsePlan } from '../parse'
import { FIRST_ROW_LINE, renderPlan } from '../render'
import { readYamlTasks, type TemplateReader } from './tasks'

interface YamlSource {
  text: string
  file: string
  change: string
  readTemplate: TemplateReader
}

/** Reads a `tasks.yaml` by way of the equivalent `tasks.md`. Every line number is the YAML's. */
export function parseYamlPlan({ text, file, change, readTemplate }: YamlSource): {
  plan: Plan
  markdown: string
} {
  const findings = new Findings(file)
  const tasks = readYamlTasks(text, readTemplate, findings)
  const language = tasks.some(({ name, checklist }) => isChinese(name + (checklist[0]?.text ?? '')))
    ? 'zh'
    : 'en'
  const markdown = renderPlan({ change, language, tasks }).replaceAll('\n', lineEndOf(text))
  findings.warn(1, explained('plan.fromYaml'))

  const lineOf = (row = 0): number => tasks[row - FIRST_ROW_LINE]?.line ?? 1
  const relocate = ({ message, ...problem }: Problem): Problem => {
    if (typeof message !== 'string' && typeof message.values.line === 'number')
      message = { ...message, values: { ...message.values, line: lineOf(message.values.line) } }
    return { ...problem, message, line: lineOf(problem.line) }
  }
  try {
    const parsed = parsePlan(markdown, file)
    const plan = {
      tasks: parsed.tasks.map((task) => ({ ...task, line: lineOf(task.line) })),
      warnings: [...findings.warnings(), ...parsed.warnings.map(relocate)],
    }
    return { plan, markdown }
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error
    // A problem below the table repeats one that is already reported for a row.
    const ofRows = error.problems.filter(({ line = 0 }) => line < FIRST_ROW_LINE + tasks.length)
    throw new ProblemError((ofRows.length > 0 ? ofRows : error.problems).map(relocate))
  }
}
