"""Evaluate patterns with Node's RegExp."""

import json
import subprocess

_PROGRAM = """
const {cases, flags} = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(cases.map(([source, texts]) => {
  let pattern;
  try { pattern = new RegExp(source, flags); } catch { return null; }
  return texts.map((text) => pattern.test(text));
})));
"""


def match_in_node(cases, flags=""):
    """Return for each (source, texts) whether each text matches, or None if `new RegExp` throws."""
    request = json.dumps({"cases": cases, "flags": flags})
    return json.loads(
        subprocess.run(["node", "-e", _PROGRAM], input=request.encode(), capture_output=True, check=True).stdout
    )
