// Shows a conversation in which the model's forms appear field by field, and are answered in place.

import * as intake from "acme/intake";
import { FormView, useFormStream } from "acme/react";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { streamReply } from "./scripted-model.js";

function AssistantMessage({ message, onAnswers }) {
  const { content, isDone, error } = message;
  const stream = useFormStream({ surface: intake, text: content, isDone, error });
  const [prose, fencedText] = content.split("```");
  return (
    <article>
      <p>{prose.trim()}</p>
      {fencedText !== undefined && <FormView {...stream} compact onSubmit={onAnswers} />}
      {error && <p role="alert">{error.message}</p>}
    </article>
  );
}

function Chat() {
  const [messages, setMessages] = useState([]);
  const isBusy = messages.at(-1)?.isDone === false;

  async function sendMessage(message) {
    const history = [...messages, message];
    let reply = { role: "assistant", content: "", isDone: false };
    const updateReply = (changes) => {
      reply = { ...reply, ...changes };
      setMessages((current) => [...history, reply, ...current.slice(history.length + 1)]);
    };
    updateReply({});
    try {
      for await (const chunk of streamReply(history)) updateReply({ content: reply.content + chunk });
      updateReply({ isDone: true });
    } catch (error) {
      updateReply({ isDone: true, error });
    }
  }

  // The answered form shows its own summary, so this message is only for the model.
  const sendAnswers = (data) => void sendMessage({ ...intake.formatSubmission(data, "generic"), isHidden: true });

  return (
    <main>
      <h1>Book a table</h1>
      {messages.map((message, index) =>
        message.role === "assistant" ? (
          <AssistantMessage key={index} message={message} onAnswers={sendAnswers} />
        ) : (
          <article key={index} className="user" hidden={message.isHidden}>
            <p>{message.content}</p>
          </article>
        ),
      )}
      <form className="composer" action={(data) => void sendMessage({ role: "user", content: data.get("message") })}>
        <input name="message" aria-label="Message" placeholder="I need a table tonight" required />
        <button type="submit" disabled={isBusy}>
          Send
        </button>
      </form>
    </main>
  );
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <Chat />
  </StrictMode>,
);
