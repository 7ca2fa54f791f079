_anchor: &text |
  two lines, the first with a space at its end 
  and the second
entries: {a: *text, on: off, count: 3}
