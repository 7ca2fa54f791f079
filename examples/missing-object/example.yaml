title: Why is my object missing?
topic: Watching resources
order: 60
tab: resources
summary: >-
  Three Ingresses go in and one backend comes out, without a server. A cluster would say nothing. The warnings and the
  Resources tab give the reason for each: an old apiVersion, no namespace to index by, and a lookup whose key matches no label.
try: >-
  Mend them one by one: give blog the apiVersion networking.k8s.io/v1, give docs a namespace, and change the label of
  the EndpointSlice from webb to web.
