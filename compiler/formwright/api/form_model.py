"""Build the `Form` class of a surface's `models.py` in memory, so that no file on disk is executed."""

import hashlib
import sys
from types import ModuleType

from pydantic import BaseModel

from formwright.emit.pydantic_models import emit_pydantic_models
from formwright.emit.templates import BUILT_IN_TEMPLATES
from formwright.ir.model import Spec


def load_form_class(spec: Spec) -> type[BaseModel]:
    source = emit_pydantic_models(spec, BUILT_IN_TEMPLATES)
    name = f"formwright_models_{hashlib.sha256(source.encode()).hexdigest()[:12]}"
    if name not in sys.modules:
        # Pydantic resolves forward references through the module table.
        sys.modules[name] = ModuleType(name)
        exec(compile(source, f"<{spec.name} models.py>", "exec"), vars(sys.modules[name]))
    form_class: type[BaseModel] = sys.modules[name].Form
    return form_class
