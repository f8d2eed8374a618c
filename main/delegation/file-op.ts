import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { inEnglish } from '#contract/messages/render'
import { readOwnRules } from '../agents/claude/own-settings'
import type { ToolUse } from '../agents/permission-rules'
import { outputTail } from '../gate/check-log'
import { runCheck } from '../gate/checks'
import { describeCheck } from '../gate/failures'
import { withOwnStash } from '../git/agent/own-stash'
import { changedFiles } from '../git/changed-files'
import { messageOf } from '../system/problem'
import { reason } from '../system/reason'
import { oneLine } from '../system/text'
import { executorOf, type Executor } from '../tasks/assignment'
import { delegateEdits, describeEdit } from './edits'
import { executorTerminal, type LeadContext } from './lead-context'
import { pathErrors, pathsOf } from './paths'
import {
  failure,
  isEdit,
  PROTOCOL,
  requestSchema,
  type CommandProof,
  type FileOpsRequest,
  type FileOpsResponse,
  type Halt,
  type Operation,
} from './protocol'
import { isOrdinaryFile, rightFor, SANDBOXED_EXECUTOR } from './rights'

interface DetailedUse {
  use: ToolUse
  detail: string
}

const MAX_READ_BYTES = 200_000
const OUTPUT_BYTES = 16_000

/** Carries out a FileOpsREQ: the executor edits, and we read and run. `before` is how the files stood at its start. */
export async function performFileOp(
  context: LeadContext,
  input: unknown,
  before: string,
  signal: AbortSignal,
): Promise<FileOpsResponse> {
  const parsed = requestSchema.safeParse(input)
  const id = z.object({ id: z.string() }).safeParse(input).data?.id ?? ''
  const errors = parsed.success
    ? parsed.data.ops.flatMap((_op, index) =>
        pathErrors(context.checkout.folder, parsed.data, index),
      )
    : parsed.error.issues.map(({ path, message }) => ({ field: path.join('.'), error: message }))
  if (!parsed.success || errors.length > 0)
    return { proto: PROTOCOL, id, status: 'validation_error', errors }
  return new FileOp(context, parsed.data, signal).perform(before)
}

class FileOp {
  private readonly executor: Executor
  private readonly worktree: string
  private readonly commands: CommandProof[] = []
  private readonly notes: string[] = []
  private readonly changedOutsideGit = new Set<string>()
  private readonly files = new Map<string, string>()

  constructor(
    private readonly context: LeadContext,
    private readonly request: FileOpsRequest,
    private readonly signal: AbortSignal,
  ) {
    context.settings.currentRoles()
    this.executor = executorOf(context.settings.config)
    this.worktree = context.checkout.folder
  }

  async perform(before: string): Promise<FileOpsResponse> {
    const { context, request, signal } = this
    let halt: Halt | undefined
    let [start, end] = [0, 0]
    while (!halt && end < request.ops.length) {
      start = end
      end = start + sizeOfStep(request.ops.slice(start))
      halt = await this.step(start, end).catch((error: unknown) => {
        signal.throwIfAborted()
        return failure(messageOf(error))
      })
    }

    const changed = await changedFiles(context.checkout, {
      base: before,
      head: await context.worktree.capture(),
    })
    const statusOf = (index: number) =>
      !halt || index < start ? 'ok' : index < end ? 'fail' : 'skipped'
    return {
      proto: PROTOCOL,
      id: request.id,
      ...(halt ?? { status: 'ok' }),
      executor: this.executor.agent.name,
      changedFiles: [...new Set([...changed.map(({ path }) => path), ...this.changedOutsideGit])],
      diffSummary: request.report.diffSummary
        ? changed.map(
            ({ operation, path, added, removed }) => `${operation} ${path} +${added} -${removed}`,
          )
        : undefined,
      ops: request.ops.map((operation, opIndex) => ({
        opIndex,
        status: statusOf(opIndex),
        summary: summarize(operation),
      })),
      proof: { commands: this.commands, notes: this.notes },
      data: this.files.size > 0 ? { files: Object.fromEntries(this.files) } : undefined,
    }
  }

  private async step(start: number, end: number): Promise<Halt | undefined> {
    const { context, request, signal } = this
    const operations = request.ops.slice(start, end)
    // The roles may name an agent that the user has yet to approve.
    await context.checkpoint(signal)
    const refused = await this.askPermission(this.usesOf(operations))
    if (refused) return refused
    await context.requestStatus.unpaused(signal)
    const errors = operations.flatMap((_op, offset) =>
      pathErrors(this.worktree, request, start + offset),
    )
    if (errors.length > 0) return { status: 'validation_error', errors }

    const [first] = operations
    if (first?.op === 'read_file') return this.read(first.path)
    if (first?.op === 'run') return this.run(first)
    const batch = {
      request,
      edits: operations.filter(isEdit),
      executor: this.executor,
      note: (text: string) => void this.notes.push(text),
      noteOutsideGit: (files: string[]) =>
        files.forEach((file) => this.changedOutsideGit.add(file)),
      mayChange: (file: string) => this.mayChange(file, operations),
    }
    return delegateEdits(context, batch, signal)
  }

  /** Each operation needs what it would have needed as a call of the lead's own. */
  private async askPermission(uses: DetailedUse[]): Promise<Halt | undefined> {
    const { repository, profile, requestStatus } = this.context
    // From the user's checkout, since the executor can edit the worktree's.
    const own = readOwnRules(repository.folder, repository.environment)
    for (const { use, detail } of uses) {
      const right = rightFor(use, profile, own)
      if (right === 'allowed') continue
      if (right === 'denied')
        return failure(`The user's rules do not allow this: ${use.tool}: ${oneLine(detail)}`)
      const answer = await requestStatus.askUser(use, detail, this.signal)
      this.signal.throwIfAborted()
      if (answer?.kind !== 'allow')
        return failure(`The user said no. ${answer?.kind === 'deny' ? answer.message : ''}`.trim())
    }
    return undefined
  }

  private async mayChange(file: string, operations: Operation[]): Promise<boolean> {
    const use = { tool: 'Write', input: { file_path: file }, cwd: this.worktree }
    // Permission for free-form instructions covers ordinary files, but not sensitive ones such as
    // an agent's own settings.
    if (operations.some(({ op }) => op === 'implement') && isOrdinaryFile(use)) return true
    const detail = `${file}\nThe executor changed this file, which the request did not name.`
    return (await this.askPermission([{ use, detail }])) === undefined
  }

  private usesOf(operations: Operation[]): DetailedUse[] {
    const asking = (tool: string, input: ToolUse['input'], detail: string): DetailedUse => ({
      use: { tool, input, cwd: this.worktree },
      detail,
    })
    const uses = operations.flatMap((operation) => {
      if (operation.op === 'read_file')
        return asking('Read', { file_path: operation.path }, operation.path)
      if (operation.op === 'run') {
        const place = operation.cwd ? `\ncwd: ${operation.cwd}` : ''
        return asking('Bash', { command: operation.cmd }, operation.cmd + place)
      }
      const files = operation.op === 'implement' ? ['.'] : pathsOf(operation)
      return files.map((file) =>
        asking('Write', { file_path: file }, `${file}\n${describeEdit(operation)}`),
      )
    })
    const { name, command } = this.executor.agent
    if (name !== 'codex' || command || !operations.some(isEdit)) return uses
    const detail = `Codex edits through a shell, and can run any command inside its sandbox.\n${this.request.summary}`
    return [...uses, asking(SANDBOXED_EXECUTOR, {}, detail)]
  }

  private read(name: string): Halt | undefined {
    const file = path.resolve(this.worktree, name)
    const stat = fs.statSync(file, { throwIfNoEntry: false })
    if (!stat?.isFile()) return failure(`${name} is not a file.`)
    if (stat.size > MAX_READ_BYTES)
      return failure(`${name} is larger than 200 KB.`, 'Read parts of it with your Read tool.')
    this.files.set(name, fs.readFileSync(file, 'utf8'))
    return undefined
  }

  private async run({
    cmd,
    cwd = '.',
    timeoutMs,
  }: Extract<Operation, { op: 'run' }>): Promise<Halt | undefined> {
    const { context, signal } = this
    const { job, settings, checks, processes } = context
    const terminal = executorTerminal(context)
    context.requestStatus.show({
      state: 'running',
      reason: reason('checking', { command: oneLine(cmd) }),
    })
    terminal.note(`$ ${cmd}`)
    const logFolder = job.checkLogs
    const place = {
      checkout: {
        folder: path.resolve(this.worktree, cwd),
        environment: withOwnStash(context.checkout, job.stateFolder),
      },
      commit: '',
      tree: 'task',
      logFolder,
      timeoutMs: timeoutMs ?? settings.config.gate.timeoutMs,
    } as const
    const run = await checks.slots.run(
      () => runCheck({ name: null, command: cmd }, place, processes, signal),
      signal,
    )
    const output = outputTail(logFolder, run.id, OUTPUT_BYTES)
    terminal.note(`${output}\n${inEnglish(describeCheck(run))}`.trim())

    const hasPassed = run.outcome === 'passed'
    const { commandOutputs } = this.request.report
    const isShown = commandOutputs === 'always' || (commandOutputs === 'on_failure' && !hasPassed)
    this.commands.push({ cmd, exitCode: run.exitCode, stdout: isShown ? output : '', stderr: '' })
    return hasPassed ? undefined : failure(`${inEnglish(describeCheck(run))}.`)
  }
}

/**
 * Edits that follow one another are one turn of the executor. A patch shares none with free instructions,
 * since what it must make of a file could not be known.
 */
function sizeOfStep(operations: Operation[]): number {
  const kinds = new Set<string>()
  const firstOther = operations.findIndex((operation) => {
    kinds.add(operation.op)
    return !isEdit(operation) || (kinds.has('implement') && kinds.has('apply_patch'))
  })
  return firstOther < 0 ? operations.length : Math.max(firstOther, 1)
}

function summarize(operation: Operation): string {
  return oneLine(
    `${operation.op} ${operation.op === 'run' ? operation.cmd : pathsOf(operation).join(', ')}`,
  )
}
