templateSnippets:
  all-rules:
    template: '{% import "parts" %}{% for _, ing := range resources.ingresses.List() %}{{ Rules(ing) }}{% end %}'
  all-routes:
    template: '{% import "parts" %}{% for _, ing := range resources.ingresses.List() %}{{ Routes(ing) }}{% end %}'
  all-backends:
    template: '{% import "parts" %}{% for _, ing := range resources.ingresses.List() %}{{ Backends(ing) }}{% end %}'
