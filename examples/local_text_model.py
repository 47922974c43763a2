"""Ask through a form that a local model writes as text. Needs the `serve` extra and `openai`.

llama-server -m MODEL.gguf
python examples/local_text_model.py http://127.0.0.1:8080/v1
"""

import sys

from openai import OpenAI

import formwright as fw

client = OpenAI(base_url=sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8080/v1", api_key="none")
surface = fw.Surface(field_types=["text", "select", "boolean"], max_fields=7)
messages = [
    {"role": "system", "content": surface.text_prompt},
    {"role": "user", "content": "Make a form to sign me up for the newsletter."},
]

for _ in range(5):
    # Stopping at the closing fence keeps a small model from explaining its form until it runs out of tokens.
    response = client.chat.completions.create(model="local", messages=messages, max_tokens=800, stop=["\n```\n"])
    messages.append({"role": "assistant", "content": response.choices[0].message.content})
    result = surface.parse(response)
    if result.success:
        messages.append(fw.format_submission(fw.ask(result.form), "generic"))
    elif result.errors[0].code == "no-form":  # Prose is a normal reply.
        print(messages[-1]["content"])
        break
    elif result.errors[0].code == "provider-error":
        sys.exit(result.errors[0].message)
    else:  # Send the validation errors, so that the model retries.
        messages.append({"role": "user", "content": result.feedback})
