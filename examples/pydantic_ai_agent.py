"""Run a Pydantic AI agent that asks through a form. Needs the `pydantic-ai` extra, `openai` and OPENAI_API_KEY."""

from pydantic_ai import Agent

import formwright as fw
from formwright.integrations.pydantic_ai import create_form_tool


def build_agent(model):
    return Agent(model, tools=[create_form_tool(fw.Surface())])


if __name__ == "__main__":
    print(build_agent("openai:gpt-5.2").run_sync("I need a dentist appointment.").output)
