steps:
  - at: 5s
    note: Another Secret changes. The certificate comes from the cache.
    patch:
      kind: Secret
      namespace: shop
      name: sh.helm.release.v1.shop.v41
      merge: {metadata: {labels: {status: superseded}}}
  - at: 10s
    note: The certificate is renewed, which drops it from the cache.
    patch:
      kind: Secret
      namespace: shop
      name: shop-tls
      merge:
        data:
          tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJsakNDQVQyZ0F3SUJBZ0lCQWpBS0JnZ3Foa2pPUFFRREFqQWJNUmt3RndZRFZRUUREQkJ6YUc5d0xtVjQKWVcxd2JHVXVZMjl0TUNBWERUSTJNVEl5TlRBMk5EZ3pPVm9ZRHpJeE1qWXhNakF6TURZME9ETTVXakFiTVJrdwpGd1lEVlFRRERCQnphRzl3TG1WNFlXMXdiR1V1WTI5dE1Ga3dFd1lIS29aSXpqMENBUVlJS29aSXpqMERBUWNEClFnQUVrSFNoN2VYeEFLWlFhSXcxYnhOckh1UGgzM0RmUW82aFVtVEQ3ajQ3Tk1EVzZHTy9QemZGZ2VvUHpNWXgKTHFDL3FlanVUbk4yQ2pRMjhTVjlrVFdncmFOd01HNHdIUVlEVlIwT0JCWUVGR2lqUVdyTzBDR1F3Z0xyWlF1RQpOQ3VMWXI0dU1COEdBMVVkSXdRWU1CYUFGR2lqUVdyTzBDR1F3Z0xyWlF1RU5DdUxZcjR1TUE4R0ExVWRFd0VCCi93UUZNQU1CQWY4d0d3WURWUjBSQkJRd0VvSVFjMmh2Y0M1bGVHRnRjR3hsTG1OdmJUQUtCZ2dxaGtqT1BRUUQKQWdOSEFEQkVBaUJROGl2ZUVVNVpGYUYwT3Z6M29EdzdiME4zZ0pFOHB2T1ppbmlGYk5ZZEp3SWdkbGZ4STVwYgp1MDdRWFlsWklkQUVHWDB3L3BwNWdOc1JqYVYzTWQyZGM2az0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
  - at: 15s
    api: {error: connection refused}
  - at: 20s
    note: Any update invalidates the cached body, and now it cannot be read.
    patch:
      kind: Secret
      namespace: shop
      name: shop-tls
      merge: {metadata: {labels: {checked: "true"}}}
  - at: 30s
    note: The render at the drift interval succeeds again.
    api: {}
until: 65s
