"""Define a Pydantic class that uses most of what a form must represent."""

import datetime
import enum
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, Field


class Cat(BaseModel):
    kind: Literal["cat"]
    lives: int = Field(gt=0, le=9)


class Dog(BaseModel):
    kind: Literal["dog"]
    barks: bool


class Size(enum.Enum):
    SMALL = 1
    LARGE = 2


class Address(BaseModel):
    street: str
    country: str = "FR"


class Item(BaseModel):
    name: str
    note: str | None


class Order(BaseModel):
    version: Literal[2]
    pet: Cat | Dog = Field(discriminator="kind")
    size: Size
    extras: list[Size] = [Size.SMALL]
    home: Address
    work: Address | None = None
    price: Decimal
    day: datetime.date
    items: list[Item]
    tags: list[str]
    counts: dict[str, int] = {}
    age: int | None
    nickname: str = "Bo"
    parent: "Order | None" = None
