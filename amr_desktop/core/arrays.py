"""Array types. In a model file, a field of one of these types is nested lists of finite numbers."""

from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class _Numbers:
    dimensions: int

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> Any:
        from pydantic_core import core_schema

        lists: core_schema.CoreSchema = core_schema.float_schema(allow_inf_nan=False)
        for _ in range(self.dimensions):
            lists = core_schema.list_schema(lists, min_length=1, fail_fast=True)
        as_lists = core_schema.plain_serializer_function_ser_schema(np.ndarray.tolist)
        return core_schema.no_info_after_validator_function(np.array, lists, serialization=as_lists)


Floats: TypeAlias = NDArray[np.floating[Any]]
Samples: TypeAlias = Floats
"""One channel of sound, with full scale at 1."""

Vector: TypeAlias = Annotated[Floats, _Numbers(1)]
Matrix: TypeAlias = Annotated[Floats, _Numbers(2)]
