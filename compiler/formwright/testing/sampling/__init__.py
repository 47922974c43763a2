"""Generate valid and invalid forms and answers from the IR, driven by a seed or by Hypothesis."""
