import { z } from 'zod'

/** The function by which the desktop asks its page for a `Screen`. It gives null if no project is in front. */
export const CAPTURE_SCREEN = 'captureScreen'
/** Stands for the number in the title of a wave. */
export const WAVE_NUMBER = '#'

/** What the next launch needs to show a board until the page is ready. */
export const screenSchema = z.object({
  lang: z.enum(['en', 'zh-CN']),
  project: z.string(),
  /** The change whose waves are in front, if any. */
  change: z.string().nullable(),
  /** A copy of the page. Null if the page shows something that no launch starts with. */
  html: z.string().nullable(),
  /** Where the waves were last seen, in pixels. */
  box: z
    .object({ left: z.number(), top: z.number(), width: z.number(), height: z.number() })
    .nullable(),
  words: z.object({ wave: z.string(), unknownState: z.string() }),
})
export type Screen = z.infer<typeof screenSchema>
