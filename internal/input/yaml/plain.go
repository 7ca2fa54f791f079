package yaml

import "math"

// Plain returns the node's value as plain data.
func (n *Node) Plain() any {
	var c Converter
	return c.convert(n)
}

// Converter turns nodes into plain data. Aliases of one anchor share their data. The zero value is ready for use.
type Converter struct{ shared map[*Node]any }

func (c *Converter) convert(n *Node) any {
	if n == nil {
		return nil
	}
	if !n.anchored {
		return c.Build(n)
	}
	value, ok := c.shared[n]
	if !ok {
		value = c.Build(n)
		if c.shared == nil {
			c.shared = map[*Node]any{}
		}
		c.shared[n] = value
	}
	return value
}

// Build returns data whose top level is not shared.
func (c *Converter) Build(n *Node) any {
	switch n.Kind {
	case Bool:
		return n.bits != 0
	case Int:
		return int64(n.bits)
	case Float:
		return math.Float64frombits(n.bits)
	case String:
		return n.Text
	case List:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = c.convert(item)
		}
		return items
	case Map:
		entries := make(map[string]any, len(n.Pairs))
		for _, pair := range n.Pairs {
			entries[pair.Key.Text] = c.convert(pair.Value)
		}
		return entries
	default:
		return nil
	}
}
