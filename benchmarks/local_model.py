"""Measure how often a local model writes a valid form, with and without constraints and one round of feedback.

    OLLAMA_NUM_PARALLEL=4 ollama serve
    python -m benchmarks.local_model http://127.0.0.1:11434/v1 --model MODEL --transcript replies.jsonl

It also runs against llama-server. It takes minutes and needs a model, so `python -m benchmarks` leaves it out.
"""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, TextIO

import click
from openai import OpenAI

import formwright as fw

SURFACES: dict[str, dict[str, Any]] = {
    "default": {},
    "intake": {
        "field_types": ["text", "select", "boolean"],
        "features": {"showIf": False},
        "variants": ["combobox"],
        "max_fields": 7,
    },
}

END_OF_FENCE = "\n```\n"
"""The stop sequence. A small model explains its form until the token limit, and a truncated reply is rejected."""

REQUESTS = [
    "Make a form that asks for my name and email address.",
    "Make a form to book a table: the day and the number of guests.",
    "Make a form that asks whether I want the newsletter.",
    "Make a form to choose a T-shirt size: small, medium or large.",
    "Make a bug report form with a summary and the steps to reproduce it.",
    "Make a form for my shipping address: street, city and postcode.",
    "Make a form to pick pizza toppings from cheese, olives and mushrooms.",
    "Make a form that asks my age, between 18 and 99.",
    "Make a form to upload my CV as a PDF.",
    "Make a form that asks if I have a pet and, if so, its name.",
    "Make a form to request holiday, with a first and a last day.",
    "Make a form to rate our service as good, fair or poor, with a comment.",
    "Ask me with a form for a user name and a password.",
    "Ask me with a form for my phone number and whether I prefer mornings or evenings.",
    "Ask me with a form for a five-digit ZIP code.",
    "Ask me with a form which language I speak: English, French or German.",
    "Ask me with a form whether I accept the terms. An answer is required.",
    "Ask me with a form for the amount and the purpose of an expense.",
    "I want to book a dentist appointment. Give me a form.",
    "I need to return a pair of shoes. Give me a form.",
    "I would like to register for your workshop. Give me a form.",
    "I lost my suitcase at the airport. Give me a form.",
    "I want a quote for car insurance. Give me a form.",
    "I would like to volunteer on weekends. Give me a form.",
]


class Attempt(NamedTuple):
    reply: str
    form: dict[str, Any] | None
    repairs: list[str]
    errors: list[str]
    feedback: str


def run_conversation(client: OpenAI, surface: fw.Surface, request: str, **options: Any) -> list[Attempt]:
    """Return the first attempt, and a second if the first failed."""
    messages: list[Any] = [{"role": "system", "content": surface.text_prompt}, {"role": "user", "content": request}]
    attempts = []
    for _ in range(2):
        response = client.chat.completions.create(messages=messages, temperature=0, max_tokens=400, **options)
        result, reply = surface.parse(response), response.choices[0].message.content or ""
        repairs, errors = ([problem.code for problem in problems] for problems in (result.repairs, result.errors))
        attempts.append(Attempt(reply, result.form, repairs, errors, result.feedback))
        if result.success:
            break
        messages += [{"role": "assistant", "content": reply}, {"role": "user", "content": result.feedback}]
    return attempts


def summarize_conversations(conversations: list[list[Attempt]], prompt: str) -> list[object]:
    forms = [attempts[-1].form for attempts in conversations if attempts[-1].form]
    first_errors = Counter(code for attempts in conversations for code in set(attempts[0].errors))
    return [
        sum(attempts[0].form is not None for attempts in conversations),
        sum(attempts[0].form is not None and bool(attempts[0].repairs) for attempts in conversations),
        len(forms),
        # A copy of the prompt's example is valid and useless.
        sum(all(json.dumps(field["label"]) in prompt for field in form["fields"]) for form in forms),
        ", ".join(f"{code} {count}" for code, count in first_errors.most_common()),
    ]


@click.command(help=__doc__)
@click.argument("base_url")
@click.option("--model", default="local", help="The model's name, if the server needs it.")
@click.option("--surface", "surface_names", type=click.Choice(list(SURFACES)), multiple=True, default=list(SURFACES))
@click.option("--transcript", type=click.File("w"), help="Write each conversation here, as JSON lines.")
def main(base_url: str, model: str, surface_names: list[str], transcript: TextIO | None) -> None:
    client = OpenAI(base_url=base_url, api_key="none", timeout=3600)
    print(f"Of {len(REQUESTS)} requests:\n")
    print("| Surface | Decoding | Valid at first try | Of those, repaired | Valid after feedback ", end="")
    print(f"| Of those, copies of the example | First errors |\n{'|---' * 7}|")
    for name in surface_names:
        surface = fw.Surface(**SURFACES[name])
        # Ollama's schema in the Chat wrapper suits both servers.
        response_format = surface.response_format("llama-cpp")
        response_format["json_schema"]["schema"] = surface.response_format("ollama")
        for mode, options in (
            ("free", {"stop": [END_OF_FENCE]}),
            ("constrained", {"response_format": response_format}),
        ):
            with ThreadPoolExecutor(4) as pool:
                conversations = list(
                    pool.map(partial(run_conversation, client, surface, model=model, **options), REQUESTS)
                )
            print(
                "|",
                " | ".join(map(str, [name, mode, *summarize_conversations(conversations, surface.text_prompt)])),
                "|",
                flush=True,
            )
            for request, attempts in zip(REQUESTS, conversations, strict=True) if transcript else ():
                entry = {
                    "surface": name,
                    "mode": mode,
                    "request": request,
                    "attempts": [attempt._asdict() for attempt in attempts],
                }
                print(json.dumps(entry), file=transcript, flush=True)


if __name__ == "__main__":
    main()
