import { z } from 'zod'
import { messageSchema } from './message'
import { problemSchema } from './problem'
import { reasonSchema } from './reason'
import type { AgentState } from './task'

export const preferencesSchema = z.object({
  theme: z.enum(['system', 'dark', 'light']),
  language: z.enum(['system', 'en', 'zh']),
  /** `auto` draws with WebGL where there is a real GPU; `dom` never does. */
  terminalRenderer: z.enum(['auto', 'dom']),
})
export type Preferences = z.infer<typeof preferencesSchema>

/** A draft in one of these states waits for a person. The host's badge and the page's inbox both go by this. */
export const WAITING_DRAFT_STATES: AgentState[] = ['waiting_input', 'finished', 'failed']

/** A task, or with none its change's draft. */
export const placeSchema = z.object({
  project: z.string(),
  change: z.string(),
  task: z.string().nullable(),
})
export type Place = z.infer<typeof placeSchema>

/** What the page shows. The inbox shows everything that waits. */
export const inViewSchema = z.union([placeSchema, z.literal('inbox')]).nullable()
export type InView = z.infer<typeof inViewSchema>

/** In characters. */
export const MAX_ALERT_LENGTH = 300

/** Something that is worth a notification. */
export const alertSchema = z.object({
  /** Stable for as long as the alert is about the same event. */
  id: z.string(),
  place: placeSchema,
  title: z.string(),
  reason: reasonSchema,
  /** False for good news, which the badge does not count. */
  isWaiting: z.boolean(),
})
export type Alert = z.infer<typeof alertSchema>

const projectEntrySchema = z.object({ path: z.string(), name: z.string() })

export const appViewSchema = z.object({
  version: z.string(),
  host: z.enum(['desktop', 'web']),
  preferences: preferencesSchema,
  /** Most recent first. */
  recent: z.array(projectEntrySchema),
  /** `demo` marks a project whose agents talk to the scripted model. */
  open: z.array(projectEntrySchema.extend({ demo: z.boolean() })),
  /** Those that were open when the app last ended, and could not be opened again. */
  unopened: z.array(projectEntrySchema.extend({ problems: z.array(problemSchema) })),
  /** The project in front; null shows the welcome screen. */
  active: z.string().nullable(),
  /** A project is being opened, which can take as long as the user's shell takes to start. */
  isOpening: z.boolean(),
  /** What is wrong with the machine rather than with a project. */
  warnings: z.array(problemSchema),
  /** Those of every open project. */
  alerts: z.array(alertSchema),
  /** Where the page should go, after a click on a notification. `reveal.done` clears it. */
  reveal: placeSchema.nullable(),
})
export type AppView = z.infer<typeof appViewSchema>

/** The result of an action that the host performed on this machine. */
export const outcomeSchema = z.object({ message: messageSchema, detail: messageSchema })
export type Outcome = z.infer<typeof outcomeSchema>
