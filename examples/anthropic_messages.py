"""Ask through a form with Anthropic's API. Needs the `serve` extra, `anthropic` and ANTHROPIC_API_KEY."""

from anthropic import Anthropic

import formwright as fw

client, surface = Anthropic(), fw.Surface()
messages = [{"role": "user", "content": "I want to report a bug."}]

for _ in range(5):
    response = client.messages.create(
        model="claude-sonnet-4-6",
        max_tokens=4096,
        system=surface.system_prompt,
        messages=messages,
        tools=[surface.tool("anthropic")],
        tool_choice={"type": "auto", "disable_parallel_tool_use": True},
    )
    messages.append({"role": "assistant", "content": response.content})
    result = surface.parse(response)
    if result.tool_call_id is None:
        reply = fw.read_response(response)
        print(reply.error or reply.refusal or reply.text)
        break
    if result.success:
        messages.append(fw.format_submission(fw.ask(result.form), "anthropic", result.tool_call_id))
    else:  # Send the validation errors, so that the model retries.
        messages.append(fw.format_submission_error(result.feedback, "anthropic", result.tool_call_id))
