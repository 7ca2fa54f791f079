title: A typo, caught as you type
topic: Typed resources
order: 110
broken: true
summary: >-
  With a schema, every field that a template names is checked before anything renders, even in a branch that never runs.
  This one opens with a misspelt field.
try: >-
  Apply the fix that the error offers. Then type a dot after svc.spec to see what else a Service has.
