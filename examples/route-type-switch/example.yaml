title: One macro for two kinds of route
topic: Typed resources
order: 120
summary: >-
  An HTTPRoute matches a path and a GRPCRoute a method. A type switch lets one macro take either, and inside each case
  the fields are those of that kind.
try: >-
  In the GRPCRoute case, change match.method.service to match.path.value. It does not compile, as a gRPC match has no
  path.
