title: Trim what no template reads
topic: Watching resources
order: 50
summary: >-
  A controller keeps every watched object in memory. Fields on the ignore lists are removed before an object is stored,
  and the Resources tab counts the bytes saved. Templates cannot see a trimmed field.
try: >-
  Remove the last-applied-configuration line from the ignore list: the annotation appears in the output. Add
  spec.clusterIP to ignoreFields, and the template stops compiling.
