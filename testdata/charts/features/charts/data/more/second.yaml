entries: {count: 0, b: [], c: null}
