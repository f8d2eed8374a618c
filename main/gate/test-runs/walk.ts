import fs from 'node:fs/promises'
import path from 'node:path'

/** The files under a folder, relative to it and with forward slashes. Links are not followed. */
export async function filesUnder(
  folder: string,
  isLeftOut: (folder: string) => boolean,
): Promise<string[]> {
  const files: string[] = []
  const folders = ['']
  for (const relative of folders) {
    const entries = await fs
      .readdir(path.join(folder, relative), { withFileTypes: true })
      // A test may leave a folder that cannot be read, and nothing that is needed is in there.
      .catch(() => [])
    for (const entry of entries) {
      const child = path.posix.join(relative, entry.name)
      if (entry.isFile()) files.push(child)
      else if (entry.isDirectory() && !isLeftOut(child)) folders.push(child)
    }
  }
  return files
}
