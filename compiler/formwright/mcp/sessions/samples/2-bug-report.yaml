id: bug-report
name: Software Bug Report
schema:
  title: Bug report
  description: What went wrong, and how to see it again.
  type: object
  required: [productVersion, severity, stepsToReproduce]
  properties:
    productVersion:
      type: string
      title: Version
      description: Three numbers, like 2.10.1.
      pattern: ^\d+\.\d+\.\d+$
    severity: {type: string, title: Severity, enum: [low, medium, high, critical]}
    stepsToReproduce: {type: string, title: Steps to reproduce, minLength: 1}
    expectedBehavior: {type: string, title: What should have happened}
    actualBehavior: {type: string, title: What happened}
llmValidators:
  stepsToReproduce:
    prompt: The text names concrete actions that someone else could repeat to see the bug.
