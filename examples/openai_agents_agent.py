"""Run an OpenAI Agents SDK agent that asks through a form. Needs the `openai-agents` extra and OPENAI_API_KEY."""

from agents import Agent, Runner

import formwright as fw
from formwright.integrations.openai_agents import create_form_tool


def build_agent(model):
    return Agent(name="Assistant", model=model, tools=[create_form_tool(fw.Surface())])


if __name__ == "__main__":
    print(Runner.run_sync(build_agent("gpt-5.2"), "I need a dentist appointment.").final_output)
