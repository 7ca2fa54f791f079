title: Where does a request go?
topic: Complete configs
order: 305
tab: requests
summary: >-
  A host map and two path maps choose the backend. The Requests tab follows a URL through them as HAProxy would, and
  checks the requests that are saved in requests.yaml after every edit.
try: >-
  Type shop.example.com/docs into the address bar, and read the nearest miss. Then change the pathType of /api/v2 to
  Exact, and watch a saved request fail.
