// Stands in for a provider's model, so that the example needs no key. It reacts to the last tool result.

import { MockLanguageModelV3 } from "ai/test";

function createFormCall(toolCallId, guestsType) {
  const fields = [
    { id: "name", type: "text", label: "Name", validation: { required: true } },
    { id: "guests", type: guestsType, label: "Guests", validation: { min: 1, max: 8 } },
  ];
  const input = JSON.stringify({ version: "1.2", fields });
  return { type: "tool-call", toolCallId, toolName: "formloom_collect", input };
}

function createReply(toolOutput) {
  if (!toolOutput) return createFormCall("call_1", "numbr");
  if (toolOutput.type === "error-text")
    return createFormCall("call_2", /Did you mean "(\w+)"/.exec(toolOutput.value)[1]);
  return { type: "text", text: `Booked a table for ${toolOutput.value.guests} under ${toolOutput.value.name}.` };
}

export const scriptedModel = new MockLanguageModelV3({
  async doGenerate({ prompt }) {
    const reply = createReply(prompt.findLast((message) => message.role === "tool")?.content[0].output);
    return {
      content: [reply],
      finishReason: { unified: reply.type === "text" ? "stop" : "tool-calls" },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    };
  },
});
