name: later
parts: {first: {enabled: false}}
nested: {keep: {now: a mapping}}
