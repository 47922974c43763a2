"""Find the shapes that no validator could be generated for: reference cycles and oversized expansions."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from formwright.ir.model import Shape
from formwright.ir.narrowing import find_reachable_shapes
from formwright.limits import MAX_DEPTH


def find_reference_cycles(shapes: Mapping[str, Shape]) -> list[str]:
    """Return the names of the shapes that reference themselves with no object or array in between."""

    def iter_references(shape: Shape) -> Iterator[Shape]:
        if shape.ref:
            yield Shape(ref=shape.ref)
        for branch in shape.any_of:
            yield from iter_references(branch)

    reference_graph = {name: Shape(any_of=tuple(iter_references(shape))) for name, shape in shapes.items()}
    return [name for name, shape in reference_graph.items() if name in find_reachable_shapes([shape], reference_graph)]


class _ShapeSize(NamedTuple):
    values: int
    depth: int
    array_depth: int


_MAX_SIZE = _ShapeSize(values=20_000, depth=MAX_DEPTH, array_depth=16)
SIZE_LIMIT_MESSAGE = (
    f"With its references inlined, a shape may contain {_MAX_SIZE.values:,} values, "
    f"and nest {_MAX_SIZE.depth} levels of which {_MAX_SIZE.array_depth} are lists."
)


def exceeds_size_limit(root: Shape, shapes: Mapping[str, Shape]) -> bool:
    """Return whether `root` exceeds `_MAX_SIZE` when inlined, since references can expand exponentially."""
    size_cache: dict[str, _ShapeSize] = {}

    def measure_shape(shape: Shape, current_depth: int) -> _ShapeSize:
        if shape.ref in shapes and current_depth <= MAX_DEPTH:
            if shape.ref not in size_cache:
                size_cache[shape.ref] = _ShapeSize(1, 1, 0)  # A recursive reference is not inlined.
                size_cache[shape.ref] = measure_shape(shapes[shape.ref], current_depth + 1)
            child_sizes = [size_cache[shape.ref]]
        else:
            child_sizes = [measure_shape(child, current_depth + 1) for child in shape.children]
        values, depth, array_depth = zip(_ShapeSize(0, 0, 0), *child_sizes, strict=True)
        return _ShapeSize(1 + sum(values), 1 + max(depth), bool(shape.items) + max(array_depth))

    return any(size > max_size for size, max_size in zip(measure_shape(root, 0), _MAX_SIZE, strict=True))
