/** Replaces Secretlint's profiler in the build. That one keeps every mark for ever, which an engine cannot afford. */
export const secretLintProfiler = { mark(): void {} }
