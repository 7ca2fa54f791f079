{apiVersion: v2, name: base, version: 0.0.1}
