"""Build each provider's response body from `calls`, as (id, name, arguments), a text and a stop reason."""

import json

REASONING_DRAFT = '{"version": "1.2", "fields": [{"id": "draft", "type": "text", "label": "A draft"}]}'


def build_chat_body(calls=(), text=None, stop=None):
    tool_calls = [
        {"id": id, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
        for id, name, arguments in calls
    ]
    message = {"role": "assistant", "content": text, **({"tool_calls": tool_calls} if calls else {})}
    return {
        "id": "chat_1",
        "object": "chat.completion",
        "created": 1,
        "model": "m",
        "choices": [{"index": 0, "message": message, "finish_reason": stop or ("tool_calls" if calls else "stop")}],
        "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
    }


def build_mistral_body(calls=(), text=None, stop=None):
    body = build_chat_body(calls, text, stop)
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": REASONING_DRAFT}]}
    body["choices"][0]["message"]["content"] = [thinking, *([{"type": "text", "text": text}] if text else [])]
    return body


def build_responses_body(calls=(), text=None, stop=None):
    output = [
        {
            "type": "reasoning",
            "id": "rs_1",
            "summary": [],
            "content": [{"type": "reasoning_text", "text": REASONING_DRAFT}],
        }
    ]
    if text:
        content = [{"type": "output_text", "text": text, "annotations": []}]
        output.append(
            {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": content}
        )
    output += [
        {"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name, "arguments": json.dumps(arguments)}
        for id, name, arguments in calls
    ]
    return {
        "id": "resp_1",
        "object": "response",
        "status": "incomplete" if stop else "completed",
        "incomplete_details": stop and {"reason": stop},
        "output": output,
    }


def build_anthropic_body(calls=(), text=None, stop=None):
    content = [{"type": "thinking", "thinking": REASONING_DRAFT, "signature": "c2ln"}]
    content += [{"type": "text", "text": text}] if text else []
    content += [{"type": "tool_use", "id": id, "name": name, "input": arguments} for id, name, arguments in calls]
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": content,
        "stop_reason": stop or ("tool_use" if calls else "end_turn"),
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }


def build_gemini_body(calls=(), text=None, stop=None):
    parts = [{"text": REASONING_DRAFT, "thought": True}, *([{"text": text}] if text else [])]
    parts += [
        {"functionCall": {"id": id, "name": name, "args": arguments}, "thoughtSignature": "c2ln"}
        for id, name, arguments in calls
    ]
    return {"candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": stop or "STOP"}]}


def build_ollama_body(calls=(), text=None, stop=None):
    tool_calls = [{"function": {"name": name, "arguments": arguments}} for _, name, arguments in calls]
    message = {"role": "assistant", "content": text or "", "thinking": REASONING_DRAFT, "tool_calls": tool_calls}
    return {"model": "m", "message": message, "done": True, "done_reason": stop or "stop"}


def build_bedrock_body(calls=(), text=None, stop=None):
    content = [{"reasoningContent": {"reasoningText": {"text": REASONING_DRAFT}}}, *([{"text": text}] if text else [])]
    content += [{"toolUse": {"toolUseId": id, "name": name, "input": arguments}} for id, name, arguments in calls]
    return {
        "output": {"message": {"role": "assistant", "content": content}},
        "stopReason": stop or ("tool_use" if calls else "end_turn"),
    }
