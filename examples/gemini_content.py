"""Ask through a form with Gemini. Needs the `serve` extra, `google-genai` and GEMINI_API_KEY."""

from google import genai

import formwright as fw

client, surface = genai.Client(), fw.Surface()
config = {"system_instruction": surface.system_prompt, "tools": [surface.tool("gemini")]}
contents = [{"role": "user", "parts": [{"text": "Help me plan a weekend trip."}]}]

for _ in range(5):
    response = client.models.generate_content(model="gemini-flash-latest", contents=contents, config=config)
    reply = fw.read_response(response)
    if not reply.calls or reply.error or reply.refusal:
        print(reply.error or reply.refusal or reply.text)
        break
    parts = []
    for call in reply.calls:
        result = surface.parse(call.arguments, finish_reason="length" if reply.truncated else None)
        if result.success:
            parts += fw.format_submission(fw.ask(result.form), "gemini", call.id)["parts"]
        else:  # Send the validation errors, so that the model retries.
            parts += fw.format_submission_error(result.feedback, "gemini", call.id)["parts"]
    # Gemini requires its own turn unchanged, for the thought signature, and all results in one turn.
    contents += [response.candidates[0].content, {"role": "user", "parts": parts}]
