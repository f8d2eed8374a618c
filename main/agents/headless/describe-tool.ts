const SUBJECT_KEYS = ['command', 'filePath', 'file_path', 'pattern', 'dir_path', 'url', 'query']

/** A tool call in a few words: the tool, and what it works on. */
export function describeTool(tool: string, input: Record<string, unknown>): string {
  const subject = SUBJECT_KEYS.map((key) => input[key]).find((value) => typeof value === 'string')
  return subject ? `${tool} ${subject}` : tool
}
