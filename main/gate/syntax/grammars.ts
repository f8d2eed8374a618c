import type { Parser } from 'web-tree-sitter'
import type { Language } from './languages'

type Inlined = () => Promise<{ default: string }>

// Each becomes a script of its own that holds a data URL, so it loads wherever the app's code does.
const RUNTIME: Inlined = () => import('web-tree-sitter/web-tree-sitter.wasm?url&inline')
const GRAMMARS: Record<Language, Inlined> = {
  javascript: () => import('@vscode/tree-sitter-wasm/wasm/tree-sitter-javascript.wasm?url&inline'),
  typescript: () => import('@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm?url&inline'),
  tsx: () => import('@vscode/tree-sitter-wasm/wasm/tree-sitter-tsx.wasm?url&inline'),
  python: () => import('@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm?url&inline'),
  go: () => import('@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm?url&inline'),
  rust: () => import('@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm?url&inline'),
}

let library: ReturnType<typeof loadLibrary> | undefined
const parsers = new Map<Language, Promise<Parser>>()

/** Nothing is loaded until a file of that language is parsed. */
export function parserFor(language: Language): Promise<Parser> {
  const parser = parsers.get(language) ?? loadParser(language)
  parsers.set(language, parser)
  return parser
}

async function loadParser(language: Language): Promise<Parser> {
  const treeSitter = await (library ??= loadLibrary())
  const grammar = await treeSitter.Language.load(await bytesOf(GRAMMARS[language]))
  return new treeSitter.Parser().setLanguage(grammar)
}

async function loadLibrary() {
  const { Language, Parser } = await import('web-tree-sitter')
  await Parser.init({ wasmBinary: await bytesOf(RUNTIME) })
  return { Language, Parser }
}

async function bytesOf(load: Inlined): Promise<Uint8Array> {
  const url = (await load()).default
  return Buffer.from(url.slice(url.indexOf(',') + 1), 'base64')
}
