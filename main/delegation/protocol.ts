import { z } from 'zod'

export const PROTOCOL = 'autoflow.fileops.v1'

const file = z.string().min(1).max(4096).describe('Relative to the worktree')
const text = z.string().max(2_000_000)
const op = <Name extends string>(name: Name) => z.object({ op: z.literal(name) })

const operationSchema = z.discriminatedUnion(
  'op',
  [
    op('read_file').extend({ path: file }),
    op('write_file').extend({ path: file, content: text }),
    op('write_json').extend({ path: file, value: z.json() }),
    op('apply_patch').extend({
      patch: text.min(1).describe('A unified diff, or a "*** Begin Patch" block'),
    }),
    op('implement').extend({
      instructions: text.min(1).describe('What the executor should change, in words'),
    }),
    op('run').extend({
      cmd: z.string().min(1).max(20_000),
      cwd: file.optional(),
      timeoutMs: z.number().int().min(1).max(86_400_000).optional(),
    }),
  ],
  'Use read_file, write_file, write_json, apply_patch, implement or run. Plans are kept on the board: see draft_plan and run_next_step',
)
export type Operation = z.infer<typeof operationSchema>
export type Edit = Exclude<Operation, { op: 'read_file' | 'run' }>

/** cca's FileOpsREQ. Its `constraints.executor` is passed over: the roles decide. */
export const requestSchema = z.object({
  proto: z.literal(PROTOCOL),
  id: z.string().min(1).max(200),
  purpose: z.enum([
    'execute_step',
    'write_plan_files',
    'finalize_step',
    'read_state',
    'split_step',
  ]),
  summary: z.string().min(1).max(100),
  done: z.array(z.string().min(1)).min(1).max(100).describe('What is true when it has succeeded'),
  ops: z.array(operationSchema).min(1).max(200),
  report: z.object({
    changedFiles: z.boolean().default(true),
    diffSummary: z.boolean().default(true),
    commandOutputs: z.enum(['on_failure', 'always', 'never']).default('on_failure'),
  }),
  constraints: z
    .object({
      no_network: z.boolean().default(false),
      writable_roots: z.array(file).default(['.']),
      max_attempts: z.number().int().min(1).max(5).default(2),
    })
    .prefault({}),
})
export type FileOpsRequest = z.infer<typeof requestSchema>

export interface FieldError {
  field: string
  error: string
}

export interface CommandProof {
  cmd: string
  /** Null where it timed out or was killed. */
  exitCode: number | null
  /** Both streams, in the order that they were written. */
  stdout: string
  stderr: string
}

/** Why a request stops before its last operation. */
export type Halt =
  | { status: 'fail'; fail: { reason: string; hint?: string } }
  | { status: 'ask'; ask: { questions: string[] } }
  | { status: 'validation_error'; errors: FieldError[] }

/** cca's FileOpsRES. */
export type FileOpsResponse = (Halt | { status: 'ok' }) & {
  proto: typeof PROTOCOL
  id: string
  executor?: string
  changedFiles?: string[]
  diffSummary?: string[]
  ops?: { opIndex: number; status: 'ok' | 'fail' | 'skipped'; summary: string }[]
  proof?: { commands: CommandProof[]; notes: string[] }
  data?: { files: Record<string, string> }
}

export function failure(reason: string, hint?: string): Halt {
  return { status: 'fail', fail: { reason, hint } }
}

export function isEdit(operation: Operation): operation is Edit {
  return operation.op !== 'read_file' && operation.op !== 'run'
}
