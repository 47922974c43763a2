// The official TypeScript client fills in a form and answers a dialog, then prints what it got.
import { createRequire } from "node:module";

const require = createRequire(new URL("../../", import.meta.url));
const { Client } = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");

const [form, command, ...args] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
client.setRequestHandler("elicitation/create", async () => ({ action: "accept", content: { days: ["sun"] } }));
await client.connect(new StdioClientTransport({ command, args, env: process.env }));

const call = async (name, given) => JSON.parse((await client.callTool({ name, arguments: given })).content[0].text);
const { tools } = await client.listTools();
const answers = { attendeeName: "Ada", email: "ada@example.com", workshopInterests: ["Security"] };
let {
  session: { sessionId },
  question,
} = await call("start_form_session", { formId: "event-registration" });
for (let left = question.of; left > 0; left--) {
  if (question.required)
    await call("set_field_value", { sessionId, path: question.path, value: answers[question.path] });
  ({ question } = await call("next_question", { sessionId }));
}
const { session, document } = await call("validate_form", { sessionId });
const collected = await call("formloom_collect", JSON.parse(form));
console.log(JSON.stringify({ tools: tools.length, status: session.status, document, answers: collected.answers }));
await client.close();
