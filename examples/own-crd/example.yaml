title: Bring your own CRD
topic: Typed resources
order: 130
summary: >-
  A CustomResourceDefinition among the resources types the watch of its kind at once. Here each RateLimit becomes a
  stick-table and two rules, with its fields checked and completed like those of a built-in kind.
try: >-
  In the definition, rename the property requests to burst. The template no longer compiles, and both objects get a
  warning.
presets: [crd]
