"""Ask through a strict tool with OpenAI's Responses API. Needs the `serve` extra, `openai` and OPENAI_API_KEY."""

from openai import OpenAI

import formwright as fw

PROVIDER = "openai-responses"
client, surface = OpenAI(), fw.Surface()
items = [{"role": "user", "content": "I need a dentist appointment."}]

for _ in range(5):
    response = client.responses.create(
        model="gpt-5.2", instructions=surface.system_prompt, input=items, tools=[surface.tool(PROVIDER, strict=True)]
    )
    items += response.output
    reply = fw.read_response(response)
    if not reply.calls or reply.error or reply.refusal:
        print(reply.error or reply.refusal or reply.text)
        break
    for call in reply.calls:
        result = surface.parse(call.arguments, finish_reason="length" if reply.truncated else None)
        if result.success:
            items.append(fw.format_submission(fw.ask(result.form), PROVIDER, call.id))
        else:  # Send the validation errors, so that the model retries.
            items.append(fw.format_submission_error(result.feedback, PROVIDER, call.id))
