colour: red
size: 3
global: {zone: south, labels: {tier: part}}
limits: {cpu: 1}
exports: {shared: {exported: true, name: loses to the parent's}}
