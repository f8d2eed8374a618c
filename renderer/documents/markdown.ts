import { deferred } from '../ui/deferred'

export const Markdown = deferred(async () => (await import('./markdown-text')).MarkdownText)
