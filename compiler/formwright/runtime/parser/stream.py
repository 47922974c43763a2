"""Return the fields of a form while a model is still writing it."""

from collections.abc import Callable

from formwright.errors import FormwrightError
from formwright.json_values import JsonObject
from formwright.limits import MAX_BYTES
from formwright.runtime.errors import ParseError
from formwright.runtime.form_validator import FormValidator
from formwright.runtime.parser.config import FIELDS, ParserConfig
from formwright.runtime.parser.repairs import repair_field, unquote_defaults
from formwright.runtime.parser.stream_splitter import StreamSplitter
from formwright.runtime.parser.tokenizer import parse_embedded_literal
from formwright.runtime.parser.work_budget import WorkLimitError
from formwright.runtime.results import FormResult

_WORK_UNITS_PER_FIELD = 30


class FormStream:
    """A preview of one form. Only the result of `finish` is a validated form."""

    def __init__(
        self,
        parse: Callable[[object, bool, object], FormResult],
        validator: FormValidator,
        config: ParserConfig,
        lenient: bool,
        starts_in_reasoning: bool,
    ) -> None:
        self._parse = parse
        self._validator = validator
        self._config = config
        self._lenient = lenient
        self._splitter: StreamSplitter | None = StreamSplitter(config, starts_in_reasoning)
        self._buffer = bytearray()
        self._scanned_size = 0
        self._fields_by_id: dict[str, JsonObject] = {}

    @property
    def fields(self) -> list[JsonObject]:
        """The fields returned so far, except those that a later closing tag showed to be reasoning."""
        return list(self._fields_by_id.values())

    def feed(self, chunk: str | bytes | None) -> list[JsonObject]:
        """Append `chunk`, and return each field that it completes and that is valid by itself."""
        data = chunk.encode(errors="surrogatepass") if isinstance(chunk, str) else b"" if chunk is None else chunk
        if not isinstance(data, (bytes, bytearray)):
            raise FormwrightError(f"chunk must be the text of a stream event, as str or bytes; got {chunk!r:.80}.")
        previous_size = len(self._buffer)
        self._buffer += data[: MAX_BYTES + 1 - previous_size]
        end = self._buffer.rfind(b"}", previous_size) + 1
        if not end or not self._splitter:
            return []
        text, self._scanned_size = self._buffer[self._scanned_size : end].decode(errors="replace"), end
        new_fields: list[JsonObject] = []
        try:
            for source in self._splitter.split_text(text):
                if source is None:
                    new_fields, self._fields_by_id = [], {}
                elif (field := self._parse_field(source)) and field["id"] not in self._fields_by_id:
                    self._fields_by_id[field["id"]] = field
                    new_fields.append(field)
        except WorkLimitError:
            self._splitter = None
        return new_fields

    def finish(self, finish_reason: object = None) -> FormResult:
        """Return the result of `parse` for all the text that was fed."""
        return self._parse(bytes(self._buffer), self._lenient, finish_reason)

    def _parse_field(self, source: str) -> JsonObject | None:
        self._config.budget.consume_units(_WORK_UNITS_PER_FIELD)
        field_shape = self._config.spec.form.properties[FIELDS].items
        assert field_shape
        try:
            field = parse_embedded_literal(source, self._config).value
            if not (is_valid := self._validator.is_valid_value(field_shape, field)):
                field = repair_field(field, field_shape, self._config)
            if is_valid or self._validator.is_valid_value(field_shape, field):
                [field] = unquote_defaults({FIELDS: [field]}, self._config, self._validator.resolvers)[0][FIELDS]
        except ParseError:
            return None
        return self._validator.validate_field(field, self._lenient)
