"""Check that a Pydantic class converts to a form whose answers give the instance that was shown."""

import datetime
from decimal import Decimal
from typing import Any
from uuid import UUID, uuid4

import orjson
import pytest
from pydantic import (
    AliasChoices,
    AliasPath,
    AnyUrl,
    Base64Str,
    BaseModel,
    Field,
    HttpUrl,
    Json,
    Secret,
    SecretStr,
    create_model,
    field_validator,
)
from pydantic.dataclasses import dataclass
from pydantic.json_schema import SkipJsonSchema

from formwright.converters.pydantic_models import convert_model, validate_document
from formwright.errors import FormwrightError
from formwright.server.creation import serialize_source
from tests.converters.forms import ConvertedForm
from tests.converters.models import Address, Cat, Dog, Item, Order, Size

ORDER = Order(
    version=2,
    pet=Cat(kind="cat", lives=3),
    size=Size.LARGE,
    home=Address(street="007"),
    price=Decimal("0.10"),
    day=datetime.date(2027, 2, 28),
    items=[Item(name="Tea", note=None), Item(name="Jam", note="")],
    tags=[],
    counts={"a": 1},
    age=None,
)


class Login(BaseModel):
    user: str = Field(alias="userName")
    key: SecretStr = Field(min_length=10)


class Settings(BaseModel):
    token: SecretStr = SecretStr("default-secret")
    logins: list[Login] = [Login(userName="a", key="first-secret"), Login(userName="b", key="second-secret")]
    tags: list[str] = Field(default_factory=lambda: ["new"])
    name: str = Field(default_factory=lambda: uuid4().hex)
    retries: int = Field(default_factory=lambda: 3)
    home: Address = Address(street="Quay", country="BE")
    price: Decimal = Field(Decimal("12345678901234567890.10"), gt=Decimal("0.5"))
    starts: datetime.datetime = datetime.datetime(2027, 1, 4, 9, 30, 15)
    ends: datetime.datetime = datetime.datetime(2027, 1, 4, 9, 30, tzinfo=datetime.UTC)
    site: HttpUrl = HttpUrl("https://example.com/")
    database: AnyUrl = AnyUrl("postgres://host/name")


def create_model_form(model, values=None):
    return ConvertedForm(*convert_model(model, values))


def submit_model(model, form, changes=None):
    instance, errors = validate_document(model, form.get_document(changes))
    assert errors == []
    return instance


@pytest.mark.parametrize(
    "order", [ORDER, ORDER.model_copy(update={"pet": Dog(kind="dog", barks=True), "parent": ORDER})]
)
def test_untouched_values_produce_an_equal_instance(order):
    assert submit_model(Order, create_model_form(Order, order)) == order


@pytest.mark.parametrize("values", [None, {"retries": 3}])
def test_untouched_defaults_produce_the_instance_that_was_shown(values):
    form = create_model_form(Settings, values)
    settings = submit_model(Settings, form)
    assert settings == Settings(name=form.initial_answers["name"])
    assert (str(settings.price), settings.starts.tzinfo) == ("12345678901234567890.10", None)


def test_secret_stays_out_of_the_form_and_follows_its_list_entry():
    form = create_model_form(Settings)
    assert b"-secret" not in orjson.dumps([form.form, form.initial_answers])
    second = form.initial_answers["logins"][1]
    settings = submit_model(Settings, form, {"logins": [second | {"userName": "renamed"}], "token": "typed"})
    assert settings.logins == [Login(userName="renamed", key="second-secret")]
    assert settings.token.get_secret_value() == "typed"


def test_partly_edited_secret_is_rejected():
    form = create_model_form(Settings)
    assert form.get_errors({"token": form.initial_answers["token"] + "x"}) == {"token": "retype-secret"}


def test_cleared_default_is_not_restored():
    form = create_model_form(Settings)
    settings = submit_model(Settings, form, {"tags": [], "name": "", "logins": [], "home": {"street": "Quay"}})
    assert (settings.tags, settings.name, settings.logins, settings.home.country) == ([], "", [], "")
    assert form.get_errors({"retries": None, "home": {}}) == {"retries": "required", "home.street": "required"}


def test_default_that_was_not_shown_still_applies():
    class Office(BaseModel):
        street: str
        floor: int = 1
        country: str = "FR"

    class Employee(BaseModel):
        office: Office | None = None

    assert submit_model(Employee, create_model_form(Employee), {"office": {"street": "Quay"}}).office == Office(
        street="Quay"
    )


def test_new_list_entries_do_not_share_a_generated_default():
    class Entry(BaseModel):
        name: str
        id: UUID = Field(default_factory=uuid4)

    class Catalog(BaseModel):
        entries: list[Entry]

    assert "defaultValue" not in create_model_form(Catalog).get_field("entries", "id")


@pytest.mark.parametrize(("price", "code"), [("0.50", "exclusive-minimum"), ("1,5", "pattern")])
def test_decimal_is_checked_at_its_field(price, code):
    assert create_model_form(Settings).get_errors({"price": price}) == {"price": code}


def test_http_url_accepts_what_pydantic_accepts():
    url = "https://münchen.example/größe 1?ids[]=1"
    assert submit_model(Settings, create_model_form(Settings), {"site": url}).site == HttpUrl(url)


def test_error_of_a_class_validator_maps_to_its_field():
    class Guest(BaseModel):
        age: int | str

        @field_validator("age")
        @classmethod
        def require_adult(cls, age):
            assert age != 9, "Adults only."
            return age

    class Party(BaseModel):
        guests: dict[str, Guest]

    form = create_model_form(Party, {"guests": {"a": {"age": 30}, "b": {"age": 9}}})
    [error] = validate_document(Party, form.get_document())[1]
    assert error["message"].startswith("Adults only.")
    assert form.mapping.get_field_paths(form.initial_answers, [error["path"]]) == ["guests[1].value.age.value1"]


def test_values_survive_each_kind_of_alias_and_encoding():
    @dataclass
    class Margin:
        top_edge: int = Field(1, alias="topEdge")

    class Paper(BaseModel, validate_by_alias=False, validate_by_name=True):
        width: int = Field(1, alias="Width")

    class Job(BaseModel):
        copies: int = Field(1, validation_alias=AliasChoices(AliasPath("counts", 0), "count"))
        tray: int = Field(1, validation_alias=AliasPath("trays", 0))
        margin: Margin
        paper: Paper
        title: Base64Str | None
        pages: Json[list[int]]

    job = Job(count=2, trays=[3], margin=Margin(topEdge=4), paper=Paper(width=5), title="aGk=", pages="[6]")
    form = create_model_form(Job, job)
    assert (submit_model(Job, form), form.definition.warnings) == (job, [])


def test_values_may_name_a_field_that_has_an_alias():
    form = create_model_form(Settings, {"logins": [{"user": "c", "key": SecretStr("third-secret")}]})
    assert submit_model(Settings, form).logins == [Login(userName="c", key="third-secret")]


@pytest.mark.parametrize(
    ("annotation", "default"),
    [
        (Secret[str], Secret[str]("7654321")),
        (Secret[int], Secret[int](7654321)),
        (bytes, b"\xff"),
        (int, 10**30),
        (float | None, float("inf")),
    ],
)
def test_default_that_cannot_be_shown_is_returned(annotation, default):
    model = create_model("Account", value=(annotation, default))
    form = create_model_form(model)
    assert b"7654321" not in orjson.dumps([form.form, form.initial_answers])
    assert submit_model(model, form) == model()


@pytest.mark.parametrize(
    ("annotation", "value"), [(dict[str, Any], {"key": SecretStr("a")}), (SkipJsonSchema[SecretStr], SecretStr("a"))]
)
def test_secret_that_the_page_would_show_is_rejected(annotation, value):
    model = create_model("Account", name=(str, ""), value=(annotation, ...))
    with pytest.raises(FormwrightError, match="Account is a secret in a field that is not declared as one"):
        convert_model(model, model(value=value))


def test_key_fingerprint_excludes_factory_values_and_includes_defaults():
    def serialize_field(**options):
        return serialize_source(*convert_model(create_model("Visit", day=(int, Field(**options)))))

    factories = (lambda: 1, lambda: 2, iter((3, 4)).__next__)
    assert len({serialize_field(default_factory=factory) for factory in factories}) == 1
    assert serialize_field(default=1) != serialize_field(default=2)


def test_class_without_fields_is_no_json_box():
    model = create_model("Retry", policy=(create_model("Never"), ...))
    form = create_model_form(model)
    [option] = form.get_field("policy")["options"]
    assert submit_model(model, form, {"policy": option["value"]}) == model(policy={})
