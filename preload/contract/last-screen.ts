import { z } from 'zod'

/** The function by which the desktop asks its page for a `Screen`. It gives null if there is none to keep. */
export const CAPTURE_SCREEN = 'captureScreen'

/** A copy of what the page shows, for the next launch to show until the page is ready. */
export const screenSchema = z.object({
  html: z.string(),
  lang: z.enum(['en', 'zh-CN']),
  /** The project in front. */
  project: z.string(),
})
export type Screen = z.infer<typeof screenSchema>
