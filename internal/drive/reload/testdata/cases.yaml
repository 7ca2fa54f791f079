# The rules that testdata/conformance/reload.yaml does not reach. In a file, | ends a line.
- name: a changed core leads to its first changed line
  old: {sections: ["global\n  daemon\n  maxconn 1"]}
  new: {sections: ["global\n  daemon\n  maxconn 2"]}
  verdict: reload
  reasons: ["haproxy.cfg:3 core#0 is changed"]
- name: removing the only backend between two cores merges them
  old: {sections: [global, {name: a, shape: dynamic}, frontend f]}
  new: {sections: ["global\nfrontend f"]}
  verdict: reload
  reasons: ["haproxy.cfg:2 core#0 is changed", "haproxy.cfg:2 core#1 is removed"]
- name: reordered sections
  old: {sections: [{name: a}, {name: b}]}
  new: {sections: [{name: b}, {name: a}]}
  verdict: reload
  reasons: ["haproxy.cfg:1 no section accounts for"]
- name: a backend without a record reloads even while it stays the same
  old: {sections: [backend a]}
  new: {sections: [backend a]}
  verdict: reload
  reasons: ["haproxy.cfg:1 without a record"]
- name: a profile goes with its last backend
  old: {sections: [global, defaults p, {name: a, shape: dynamic, profile: p, servers: [{name: s, address: 10.0.0.1, port: 80}]}]}
  new: {sections: [global]}
  verdict: runtime
  ops: [backend_unpublish a, server_disable a/s, wait_srv_removable a/s, server_del a/s, wait_be_removable a, backend_del a]
- name: but not with a structural one
  old: {sections: [global, defaults p, {name: a, profile: p, shapeReason: it has a filter}, {name: b}]}
  new: {sections: [global, {name: b}]}
  verdict: reload
  reasons: ["haproxy.cfg:2 structural: it has a filter", "haproxy.cfg:2 the profile p is removed, and the backend a"]
- name: a new backend needs a profile that runs
  old: {}
  new: {sections: [defaults p, {name: a, shape: dynamic, profile: p}, {name: b, shape: dynamic}]}
  verdict: reload
  reasons: ["haproxy.cfg:2 does not have its profile p", "haproxy.cfg:3 it has no profile", "haproxy.cfg:1 the profile p is added"]
- name: the first changed setting is named
  old: {sections: [{name: a, mode: http, balance: first}]}
  new: {sections: [{name: a, mode: tcp, balance: random}]}
  verdict: reload
  reasons: ["haproxy.cfg:1 the mode of the backend a"]
- name: comments are only written
  old: {sections: [{name: a, comments: [x], servers: [{name: s, comment: x}]}]}
  new: {sections: [{name: a, comments: [z], servers: [{name: s, comment: z}]}]}
  verdict: file_only
- name: what a server can be set to
  old: {sections: [{name: a, servers: [{name: s, address: 10.0.0.1, port: 80, weight: 5}, {name: t, disabled: true}]}]}
  new:
    sections:
      - {name: a, servers: [{name: t}, {name: s, address: "fd00::1", port: 80, weight: 0, disabled: true, extra: [{name: maxconn, args: ["9"]}]}]}
  verdict: runtime
  ops: [server_enable a/t, "server_set_addr a/s [fd00::1]:80", server_set_weight a/s 0, server_set_maxconn a/s 9, server_set_state a/s maint]
- name: each refused server has its reason and its line
  old:
    sections:
      - {name: a, servers: [{name: w, weight: 1}, {name: k}, {name: m, extra: [{name: minconn}]}, {name: same, template: 2}, {name: t, template: 2}]}
  new:
    sections:
      - name: a
        servers:
          - {name: w}
          - {name: k, extra: [{name: check}]}
          - {name: m, extra: [{name: minconn}, {name: maxconn, args: ["1"]}]}
          - {name: same, template: 2}
          - {name: host, address: db.example, port: 80}
          - {name: port, address: 10.0.0.1}
          - {name: dns, address: 10.0.0.1, port: 80, extra: [{name: resolvers, args: [r]}]}
          - {name: tls, address: 10.0.0.1, port: 80, extra: [{name: ca-file, args: [x.ca]}]}
  verdict: reload
  reasons:
    - haproxy.cfg:2 its weight cannot be taken away
    - haproxy.cfg:3 its guid or keywords
    - haproxy.cfg:4 beside a minconn
    - haproxy.cfg:6 only an IP address
    - haproxy.cfg:7 its port
    - haproxy.cfg:8 the keyword resolvers
    - haproxy.cfg:9 not loaded its ca-file x.ca
    - haproxy.cfg:6 a/t is removed, and it is a server-template
- name: a server may name a certificate of the same change, which is stored after it
  old: {sections: [{name: a, balance: hdr(host), hashType: consistent sdbm}]}
  new:
    sections: [{name: a, balance: hdr(host), hashType: consistent sdbm, servers: [{name: s, address: 10.0.0.1, port: 1, disabled: true, extra: [{name: crt, args: [c.pem]}]}]}]
    files: {certs/c.pem: C}
  verdict: runtime
  ops: ["server_add a/s 10.0.0.1:1", cert_new certs/c.pem]
- name: HAProxy 2.6 gets no new server
  version: "2.6"
  old: {sections: [{name: a}]}
  new: {sections: [{name: a, servers: [{name: s, address: 10.0.0.1, port: 1}]}]}
  verdict: reload
  reasons: ["haproxy.cfg:2 only from HAProxy 3.0"]
- name: maps that are replaced whole
  old: {files: {moved.map: a 1|b 2, spaced.map: a 1, twice.map: a 1, key.map: a;b 1, sensitive.map: a 1}}
  new: {files: {moved.map: b 2|a 1, spaced.map: a x y, twice.map: a 1|a 2, key.map: "", sensitive.map: a 2}}
  verdict: runtime
  ops: [map_replace key.map, map_replace moved.map, map_replace sensitive.map, map_replace spaced.map, map_replace twice.map]
- name: an unordered map minds no order, and a new key may have several values
  old: {files: {unordered.map: a 1|a 2|b 3|z 9}}
  new: {files: {unordered.map: n x y|n 2|b 3|a 2|a 1}}
  verdict: runtime
  ops: [map_add unordered.map n, map_add unordered.map n, map_del unordered.map z]
- name: an operation that the agent lacks
  agentOps: [map_add]
  old: {files: {a.map: a 1}}
  new: {files: {a.map: a 2}}
  verdict: reload
  reasons: [":0 the operation map_set"]
- name: removed files
  old: {files: {a.map: a, b.txt: b, c.http: c, d.list: d.pem}}
  new: {}
  verdict: reload
  reasons: [":0 the crt-list d.list is removed", ":0 a.map is removed from the disk only", ":0 b.txt is removed from", ":0 c.http is removed, and"]
- name: a crt-list entry is replaced, and another removed
  old: {files: {l.list: "d.pem !*|a.pem a.test|b.pem b.test", certs/a.pem: A, certs/b.pem: B}}
  new: {files: {l.list: "d.pem !*|a.pem [alpn h2 allow-0rtt] a.test", certs/a.pem: A, certs/b.pem: B}}
  verdict: runtime
  ops: [crtlist_del l.list certs/b.pem, crtlist_del l.list certs/a.pem, crtlist_add l.list a.pem]
- name: an unreadable crt-list
  old: {files: {l.list: d.pem}}
  new: {files: {l.list: "d.pem|a.pem [bogus] a.test"}}
  verdict: reload
  reasons: ["l.list:2 cannot be taken apart"]
- name: a renewed certificate moves behind one with the same name
  old: {files: {l.list: "d.pem !*|a.pem a.test|b.pem A.test", certs/a.pem: A}}
  new: {files: {l.list: "d.pem !*|a.pem a.test|b.pem A.test", certs/a.pem: A2}}
  verdict: reload
  reasons: ["l.list:2 a.pem and b.pem both serve a.test"]
- name: a changed CA file unsettles entries that compete
  old: {files: {l.list: "d.pem !*|a.pem a.test|b.pem a.test", m.list: "d.pem !*|a.pem a.test", x.ca: "1"}}
  new: {files: {l.list: "d.pem !*|a.pem a.test|b.pem a.test", m.list: "d.pem !*|a.pem a.test", x.ca: "2"}}
  verdict: reload
  reasons: ["l.list:2 both serve a.test"]
- name: an entry without filters can only be appended
  old: {files: {l.list: "d.pem|a.pem a.test", m.list: "d.pem|a.pem a.test", certs/b.pem: B}}
  new: {files: {l.list: "d.pem|a.pem a.test|b.pem", m.list: "d.pem|b.pem|a.pem a.test", certs/b.pem: B}}
  verdict: reload
  reasons: ["m.list:2 b.pem has no SNI filter"]
