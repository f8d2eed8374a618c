import type { ProjectFiles, Toolchain } from './project-files'

const MANIFESTS = [
  'pyproject.toml',
  'setup.cfg',
  'setup.py',
  'tox.ini',
  'requirements.txt',
  'requirements-dev.txt',
]

export function detectPython(files: ProjectFiles): Toolchain | undefined {
  if (!files.has(...MANIFESTS, 'pytest.ini')) return undefined
  const manifests = files.read(...MANIFESTS).replace(/#.*/g, '')
  const { runner, setup } = environmentOf(files, manifests)

  // With no tool that installs the project, a package under src/ is found only like this.
  const sourcePath =
    runner === '' && files.has('src') && process.platform !== 'win32' ? 'PYTHONPATH=src ' : ''
  const adapt = (command: string) => {
    if (!/^(python3? -m |pytest|ruff|flake8|mypy|pyright)/.test(command)) return undefined
    const portable =
      runner === '' && process.platform !== 'win32'
        ? command.replace(/^python /, 'python3 ')
        : command
    return (/pytest|unittest/.test(command) ? sourcePath : '') + runner + portable
  }
  const folder = ['tests', 'test'].find((name) =>
    files.list(name).some((file) => /\/test[^/]*\.py$/.test(file)),
  )
  const unittest =
    folder &&
    adapt(`python -m unittest${files.has(`${folder}/__init__.py`) ? '' : ` discover -s ${folder}`}`)
  const ifUsed = (command: string, ...ownFiles: string[]): string | undefined => {
    const [tool = ''] = command.split(' ')
    const isUsed = files.has(...ownFiles) || new RegExp(`\\b${tool}(?![a-z_])`).test(manifests)
    return isUsed ? adapt(command) : undefined
  }
  const checks = {
    test: ifUsed('pytest', 'pytest.ini', 'conftest.py', 'tests/conftest.py') ?? unittest,
    lint: ifUsed('ruff check .', 'ruff.toml', '.ruff.toml') ?? ifUsed('flake8', '.flake8'),
    typecheck: ifUsed('mypy .', 'mypy.ini', '.mypy.ini') ?? ifUsed('pyright', 'pyrightconfig.json'),
  }
  return { name: 'python', checks, setup, adapt }
}

function environmentOf(files: ProjectFiles, manifests: string): { runner: string; setup?: string } {
  if (files.has('uv.lock'))
    return {
      runner: 'uv run ',
      setup: files.hasCommitted('uv.lock') ? 'uv sync --locked' : 'uv sync',
    }
  if (files.has('poetry.lock') || manifests.includes('[tool.poetry'))
    return { runner: 'poetry run ', setup: 'poetry install' }
  return { runner: manifests.includes('[tool.uv') ? 'uv run ' : '' }
}
