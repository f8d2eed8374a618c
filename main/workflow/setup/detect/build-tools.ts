import type { ProjectFiles, Toolchain } from './project-files'

export function detectGo(files: ProjectFiles): Toolchain | undefined {
  if (!files.has('go.mod')) return undefined
  const hasLinter = files.has('.golangci.yml', '.golangci.yaml', '.golangci.toml')
  return {
    name: 'go',
    checks: { test: 'go test ./...', lint: hasLinter ? 'golangci-lint run' : 'go vet ./...' },
    setup: files.has('go.sum') && !files.has('vendor') ? 'go mod download' : undefined,
  }
}

export function detectCargo(files: ProjectFiles): Toolchain | undefined {
  if (!files.has('Cargo.toml')) return undefined
  const manifests = files.read('Cargo.toml', 'rust-toolchain.toml')
  const scope = /^\[workspace\]/m.test(manifests) ? ' --workspace' : ''
  // Clippy is an optional part of the toolchain.
  const hasClippy = files.has('clippy.toml', '.clippy.toml') || manifests.includes('clippy')
  return {
    name: 'rust',
    checks: { test: `cargo test${scope}`, lint: hasClippy ? `cargo clippy${scope}` : undefined },
    setup: files.hasCommitted('Cargo.lock') ? 'cargo fetch --locked' : undefined,
  }
}

export function detectMaven(files: ProjectFiles): Toolchain | undefined {
  if (!files.has('pom.xml')) return undefined
  return { name: 'maven', checks: { test: `${files.has('mvnw') ? './mvnw' : 'mvn'} -B test` } }
}

export function detectGradle(files: ProjectFiles): Toolchain | undefined {
  if (!files.has('build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts'))
    return undefined
  const gradle = files.has('gradlew') ? './gradlew' : 'gradle'
  return { name: 'gradle', checks: { test: `${gradle} test` } }
}

export function detectMake(files: ProjectFiles): Toolchain {
  const name = ['GNUmakefile', 'makefile', 'Makefile'].find((file) => files.has(file))
  const rules = (name ? files.read(name) : '').matchAll(/^(\w[\w .-]*):(?!:?=)/gm)
  const targets = new Set([...rules].flatMap(([, names = '']) => names.split(' ')))
  const make = (...wanted: string[]): string | undefined => {
    const target = wanted.find((candidate) => targets.has(candidate))
    return target && `make ${target}`
  }
  return {
    name: 'make',
    checks: {
      test: make('test', 'tests', 'check'),
      lint: make('lint'),
      typecheck: make('typecheck', 'type-check'),
    },
  }
}
