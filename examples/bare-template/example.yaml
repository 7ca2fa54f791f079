title: A bare template
topic: Templates
order: 210
summary: >-
  No YAML and no cluster: only the template language, with variables, loops, a macro and a pipe. The output is still
  checked as an HAProxy configuration.
try: >-
  Add a pool to the map. Then misspell roundrobin, and follow the finding from the output back to the template.
