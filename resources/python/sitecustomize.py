"""Makes a worktree's Python import the worktree's code, where an editable install names the user's checkout."""

import importlib.machinery
import importlib.util
import os
import sys


def _redirect(source, target):
    environments = [os.path.realpath(prefix) + os.sep for prefix in (sys.prefix, sys.base_prefix)]

    def moved(path):
        real = os.path.realpath(path) + os.sep
        is_source = real.startswith(source + os.sep) and not real.startswith(target + os.sep)
        is_installed = any(real.startswith(each) and each.startswith(source + os.sep) for each in environments)
        return os.path.normpath(target + real[len(source) :]) if is_source and not is_installed else path

    class Redirected:
        """Wraps a finder that maps names straight to files, as those of setuptools and editables do."""

        def __init__(self, finder):
            self._finder = finder

        def __getattr__(self, name):
            return getattr(self._finder, name)

        def find_spec(self, name, path=None, module=None):
            spec = self._finder.find_spec(name, path, module)
            if spec is None or not spec.has_location or moved(spec.origin) == spec.origin:
                return spec
            origin = moved(spec.origin)
            return importlib.util.spec_from_file_location(name, origin) if os.path.exists(origin) else None

    def is_editable(finder):
        return "editable" in getattr(finder, "__module__", "").lower() and hasattr(finder, "find_spec")

    sys.path[:] = [moved(entry) if os.path.isabs(entry) else entry for entry in sys.path]
    sys.meta_path[:] = [Redirected(each) if is_editable(each) else each for each in sys.meta_path]
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__"):
            for folders in getattr(module, "NAMESPACES", {}).values():
                folders[:] = map(moved, folders)


def _run_hidden():
    """This file hides any other of its name, which must still run."""
    here = os.path.dirname(os.path.abspath(__file__))
    others = [entry for entry in sys.path if os.path.abspath(entry) != here]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec is not None:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


if "WAVEDECK_PROJECT" in os.environ and "WAVEDECK_WORKTREE" in os.environ:
    _redirect(os.environ["WAVEDECK_PROJECT"], os.environ["WAVEDECK_WORKTREE"])
_run_hidden()
