{apiVersion: v2, name: data, version: 0.1.0}
