import path from 'node:path'
import { z } from 'zod'
import { parseJson } from '../../system/json'

const launchRequestSchema = z.object({ folder: z.string().optional(), demo: z.boolean() })
export type LaunchRequest = z.infer<typeof launchRequestSchema>

/** Electron's and Chromium's own switches may come anywhere. Unpackaged, the first other argument is our script. */
export function parseLaunchArguments(argv: string[], isPackaged: boolean): LaunchRequest {
  const [folder] = argv.filter((argument) => !argument.startsWith('-')).slice(isPackaged ? 1 : 2)
  return { folder: folder && path.resolve(folder), demo: argv.includes('--demo') }
}

const handOverSchema = z.object({ request: z.string() })

/**
 * Encodes the request that a second launch passes to the running app. Electron can garble non-ASCII
 * data, such as a path with a space and Chinese. The app would then not answer, and the second
 * launch would kill it and its agents as hung.
 */
export function packRequest(request: LaunchRequest): z.infer<typeof handOverSchema> {
  return { request: Buffer.from(JSON.stringify(request)).toString('base64') }
}

/** An unreadable request only shows the window. */
export function unpackRequest(data: unknown): LaunchRequest {
  const packed = handOverSchema.safeParse(data).data?.request ?? ''
  return parseJson(Buffer.from(packed, 'base64').toString(), launchRequestSchema) ?? { demo: false }
}
