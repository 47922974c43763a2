// Stands in for a streaming model, so that the example needs no key. A real one also gets the surface's text prompt.

const CHUNK_LENGTH = 8;
const CHUNK_DELAY_MS = 30;

const BOOKING_FORM = {
  version: "1.2",
  submitLabel: "Book",
  fields: [
    { id: "name", type: "text", label: "Name for the booking", validation: { required: true } },
    { id: "guests", type: "number", label: "Guests", validation: { required: true, min: 1, max: 8, integer: true } },
    {
      id: "seating",
      type: "radio",
      label: "Seating",
      options: [
        { value: "indoors", label: "Indoors" },
        { value: "outdoors", label: "Outdoors" },
      ],
      defaultValue: "indoors",
    },
    { id: "heater", type: "boolean", label: "Near a heater?", showIf: { field: "seating", equals: "outdoors" } },
  ],
};

function writeReply({ content, isHidden }) {
  if (!isHidden) return `Happy to. I need a few details.\n\`\`\`formloom\n${JSON.stringify(BOOKING_FORM)}\n\`\`\``;
  const { name, guests, seating, heater } = JSON.parse(content);
  return `Booked for ${name}: a table for ${guests}, ${seating ?? "anywhere"}${heater ? ", near a heater" : ""}.`;
}

export async function* streamReply(messages) {
  const reply = writeReply(messages.at(-1));
  for (let start = 0; start < reply.length; start += CHUNK_LENGTH) {
    await new Promise((resolve) => setTimeout(resolve, CHUNK_DELAY_MS));
    yield reply.slice(start, start + CHUNK_LENGTH);
  }
}
