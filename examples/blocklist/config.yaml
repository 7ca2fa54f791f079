haproxyConfig:
  template: |
    {% list := http.Fetch("https://lists.example.com/blocked.txt", map[string]any{"interval": "10s"}) %}
    defaults
      mode http
      timeout connect 5s
      timeout client 30s
      timeout server 30s

    frontend http
      bind :8080
      {% for _, address := range strings_split(list, "\n") | filter(line => line != "") %}
      http-request deny if { src {{ address }} }
      {% end %}
      http-request return status 204
