title: Would HAProxy accept it?
topic: Templates
order: 220
summary: >-
  A template can render and still write a configuration that HAProxy refuses. A static check reads the output after
  every edit, marks what is wrong, and leads to the template line that wrote it.
try: >-
  In the use_backend line, change the "_" between the two names to "-". Then change forwardfor to forwarded, and
  choose HAProxy 2.6, which does not have that option.
