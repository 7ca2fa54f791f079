global: {labels: {extra: "1"}}
tags: {twins: true}
parts: {data: {enabled: false}}
nested: {drop: null, list: [c], added: null}
ratio: null
unset: null
part: {size: null, colour: null}
twin: {colour: green}
---
name: second-document
