import { parse } from 'yaml'
import { z } from 'zod'
import type { CheckKind, ProjectFiles } from './project-files'

const lines = z.union([z.string(), z.array(z.string())]).catch('')
const workflowSchema = z.object({
  on: z.unknown(),
  jobs: z.record(
    z.string(),
    z.object({
      steps: z
        .array(z.object({ run: lines, 'working-directory': z.string().optional() }))
        .catch([]),
    }),
  ),
})
const gitlabSchema = z.record(z.string(), z.object({ script: lines }).catch({ script: '' }))

const RUNNER = String.raw`((uv|poetry|pdm|hatch) run |python3? -m |npx |pnpm exec )?`
const TARGET = String.raw`((npm|pnpm|yarn|bun)( run)?|make|just) `
const KINDS: Record<CheckKind, RegExp> = {
  test: new RegExp(
    `^(${TARGET}(tests?|check)([:-](ci|unit|run))?|${RUNNER}(pytest|unittest|vitest run|jest|mocha)|go test|cargo (test|nextest run)|(\\./mvnw|mvn|\\./gradlew|gradle) .*\\b(test|verify))( |$)`,
  ),
  lint: new RegExp(
    `^(${TARGET}lint([:-](ci|check))?|${RUNNER}(ruff check|flake8|eslint)|go vet|golangci-lint run|cargo clippy)( |$)`,
  ),
  typecheck: new RegExp(
    `^(${TARGET}(types|type-?check|check[:-]types)|${RUNNER}(mypy|pyright|tsc))( |$)`,
  ),
}
/** It needs the CI's own variables or an earlier line, or is more than one command. */
const NOT_PORTABLE = /[$`|;&<>\\]/

/** The commands of each kind that the project's GitHub or GitLab CI runs on a push, in order. */
export function commandsInCi(files: ProjectFiles): Record<CheckKind, string[]> {
  const read = <T>(name: string, schema: z.ZodType<T>) => {
    try {
      return schema.safeParse(parse(files.read(name), { logLevel: 'error' })).data
    } catch {
      // A broken workflow suggests nothing.
      return undefined
    }
  }
  const workflows = files
    .list('.github/workflows')
    .flatMap((name) => read(name, workflowSchema) ?? [])
  const steps = workflows
    .filter(({ on }) => /push|pull_request/.test(JSON.stringify(on ?? '')))
    .flatMap(({ jobs }) => Object.values(jobs).flatMap((job) => job.steps))
  const scripts = [
    ...steps.flatMap((step) => (step['working-directory'] ? [] : step.run)),
    ...Object.values(read('.gitlab-ci.yml', gitlabSchema) ?? {}).flatMap(({ script }) => script),
  ]
  const commands = scripts
    .filter((script) => !/^\s*cd /m.test(script))
    .flatMap((script) => script.split('\n').map((line) => line.trim()))
    .filter((line) => !NOT_PORTABLE.test(line))
  const of = (kind: CheckKind) => commands.filter((command) => KINDS[kind].test(command))
  return { test: of('test'), lint: of('lint'), typecheck: of('typecheck') }
}
