import fs from 'node:fs'
import path from 'node:path'
import { Readable, Writable } from 'node:stream'
import { pathToFileURL } from 'node:url'
import * as acp from '@agentclientprotocol/sdk'
import { z } from 'zod'
import { msg } from '#contract/message'
import { environmentError } from '../../system/problem'
import { VERSION } from '../../system/version'
import type { DriverSite } from '../headless/cli'
import { AgentProgram } from '../headless/program'
import type { Turn } from '../headless/protocol'

const READ_ONLY_MODE = /^read[-_ ]?only$/i

const choiceSchema = z.object({ value: z.string() })
const optionSchema = z.object({
  id: z.string(),
  category: z.string().nullish(),
  currentValue: z.unknown(),
  options: z
    .array(z.union([choiceSchema, z.object({ options: z.array(choiceSchema) })]))
    .transform((all) => all.flatMap((each) => ('value' in each ? each : each.options)))
    .catch([]),
})
/** Many agents still offer modes and models in the forms that came before options. */
const settingsSchema = z
  .object({
    configOptions: z.array(optionSchema).nullish().catch(null),
    modes: z
      .object({ availableModes: z.array(z.object({ id: z.string() })) })
      .nullish()
      .catch(null),
    models: z.object({ currentModelId: z.string() }).nullish().catch(null),
  })
  .catch({})
type Settings = z.infer<typeof settingsSchema>

const newSessionSchema = z.object({ sessionId: z.string() })
const errorDataSchema = z.object({ details: z.string(), message: z.string() }).partial().catch({})
const greetingSchema = z.object({
  protocolVersion: z.number(),
  agentCapabilities: z
    .object({
      loadSession: z.boolean().optional(),
      promptCapabilities: z.object({ image: z.boolean().optional() }).optional(),
      sessionCapabilities: z
        .object({ resume: z.unknown(), additionalDirectories: z.unknown() })
        .partial()
        .optional(),
    })
    .catch({}),
})

/** One start of an agent's program, and its one session. */
export class AcpConnection {
  readonly program: AgentProgram
  sessionId = ''
  model: string | undefined
  /** The session was resumed, and has had no prompt yet. */
  private isUntried = false
  private readonly link: acp.ClientConnection
  private capabilities: z.infer<typeof greetingSchema>['agentCapabilities'] = {}

  constructor(
    readonly start: Turn,
    private readonly site: DriverSite,
    client: acp.ClientApp,
  ) {
    this.program = new AgentProgram(start, site)
    const { stdin, stdout } = this.program.child
    const output = Readable.toWeb(stdout) as ReadableStream<Uint8Array>
    this.link = client.connect(acp.ndJsonStream(Writable.toWeb(stdin), output))
    void this.program.ended.then(() => this.link.close())
  }

  get isOpen(): boolean {
    return this.program.isLive && !this.link.signal.aborted
  }

  async initialize(): Promise<void> {
    const { protocolVersion: version, agentCapabilities } = greetingSchema.parse(
      await this.link.agent.request('initialize', {
        protocolVersion: acp.PROTOCOL_VERSION,
        clientInfo: { name: 'wavedeck', version: VERSION },
        clientCapabilities: { elicitation: { form: {} } },
      }),
    )
    if (version !== acp.PROTOCOL_VERSION)
      throw environmentError({ message: msg('acp.otherVersion', { version }) })
    this.capabilities = agentCapabilities
  }

  /** Goes on with the conversation if the agent can, and else begins one. */
  async openSession(conversation = this.start.session?.conversation): Promise<void> {
    const { folders = [], meta } = this.start.session ?? {}
    const { additionalDirectories } = this.capabilities.sessionCapabilities ?? {}
    const place = {
      cwd: this.site.cwd,
      mcpServers: [],
      ...(meta && { _meta: meta }),
      ...(additionalDirectories && folders.length > 0 ? { additionalDirectories: folders } : {}),
    }
    const resumed = conversation ? await this.resume({ ...place, sessionId: conversation }) : null
    const opened = resumed ?? (await this.link.agent.request('session/new', place))
    const { sessionId } = newSessionSchema.parse(opened)
    await this.configure(sessionId, settingsSchema.parse(opened))
    this.sessionId = sessionId
    this.isUntried = resumed !== null
    this.site.onEvent({ type: 'conversation', id: sessionId })
  }

  async prompt(turn: Turn): Promise<unknown> {
    const { sessionId, isUntried } = this
    const prompt = [
      { type: 'text', text: turn.input } as const,
      ...turn.images.map((file) => this.image(file)),
    ]
    this.isUntried = false
    try {
      return await this.link.agent.request('session/prompt', { sessionId, prompt })
    } catch (error) {
      // Codex's adapter loads a conversation whose files are gone or have moved, and fails only now.
      const why = error instanceof acp.RequestError ? wordsOf(error) : ''
      if (!isUntried || !why.includes(`not found: ${sessionId}`)) throw error
      this.tellOfNewConversation(why)
      await this.openSession(null)
      return this.prompt(turn)
    }
  }

  cancel(): void {
    this.link.agent.notify('session/cancel', { sessionId: this.sessionId }).catch(() => undefined)
  }

  private async resume(params: acp.LoadSessionRequest): Promise<object | null> {
    const { loadSession, sessionCapabilities } = this.capabilities
    // Loading comes first, since some agents announce resuming and do not have it.
    const method = loadSession ? 'session/load' : 'session/resume'
    try {
      if (loadSession || sessionCapabilities?.resume)
        return { ...(await this.link.agent.request(method, params)), sessionId: params.sessionId }
      this.site.onEvent({
        type: 'detail',
        text: 'It cannot resume a conversation, so a new one begins.',
      })
    } catch (error) {
      // After logging in, the user would expect the same conversation.
      if (!(error instanceof acp.RequestError) || needsLogin(error)) throw error
      this.tellOfNewConversation(wordsOf(error))
    }
    return null
  }

  private tellOfNewConversation(why: string): void {
    const text = `Its conversation could not be resumed (${why}), so a new one begins.`
    this.site.onEvent({ type: 'detail', text })
  }

  private async configure(sessionId: string, settings: Settings): Promise<void> {
    const { agent } = this.link
    const { model, mode, isReadOnly } = this.start.session ?? {}
    const optionFor = (category: string) =>
      settings.configOptions?.find((each) => each.category === category)
    const set = (option: { id: string }, value: string) =>
      agent.request('session/set_config_option', { sessionId, configId: option.id, value })

    const modes = optionFor('mode')
    const offered =
      modes?.options.map(({ value }) => value) ?? settings.modes?.availableModes.map(({ id }) => id)
    const modeId = mode ?? (isReadOnly ? offered?.find((id) => READ_ONLY_MODE.test(id)) : undefined)
    if (modeId)
      await (modes ? set(modes, modeId) : agent.request('session/set_mode', { sessionId, modeId }))

    const models = optionFor('model')
    const current = z.string().safeParse(models?.currentValue).data
    this.model = plainName(model ?? current ?? settings.models?.currentModelId)
    if (!model || model === current) return
    try {
      await (models
        ? set(models, model)
        : agent.request('session/set_model', { sessionId, modelId: model }))
    } catch (error) {
      if (!(error instanceof acp.RequestError)) throw error
      throw environmentError({ message: msg('acp.noSuchModel', { model, why: error.message }) })
    }
  }

  private image(file: string): acp.ContentBlock {
    const name = path.basename(file)
    const mimeType = `image/${path.extname(file).slice(1)}`
    return this.capabilities.promptCapabilities?.image
      ? { type: 'image', mimeType, data: fs.readFileSync(file, 'base64') }
      : { type: 'resource_link', mimeType, name, uri: pathToFileURL(file).href }
  }
}

/** Agents add the provider, the way of logging in or the effort to a model's name. */
function plainName(id: string | undefined): string | undefined {
  return id?.replace(/[([].*$/, '').replace(/^.*[|/]/, '')
}

export function needsLogin({ code, message }: acp.RequestError): boolean {
  // Some agents give the protocol's code for that to every error of their own.
  return code === -32000 && /auth|log|sign|key|credential/i.test(message)
}

/** Many agents say only "Internal error", and give the cause beside it. */
export function wordsOf(error: acp.RequestError): string {
  const { details, message: more = details } = errorDataSchema.parse(error.data)
  return more && !error.message.includes(more) ? `${error.message}: ${more}` : error.message
}
