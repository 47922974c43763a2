"""Render a form as text messages, one for each field."""


def render_messages(form):
    return [f"{field['label']} {format_instructions(field)}".strip() for field in form["fields"]]


def format_instructions(field):
    match field["type"]:
        case "text":
            return ""
        case "boolean":
            return "Reply YES or NO."
        case "date":
            return "Reply as YYYY-MM-DD."
        case "radio" | "select":
            choices = ", ".join(f"{number} for {option['label']}" for number, option in enumerate(field["options"], 1))
            return f"Reply {choices}."
        case "rating":
            captions = " to ".join(field.get("captions", []))
            return f"Reply 1 to {field['max']}{f' ({captions})' if captions else ''}."
    raise NotImplementedError(f"Field type {field['type']!r} cannot be rendered as a text message.")
